"""A snapshot as the editor sees it: by URI, in its positions, with the versions that it holds."""

import os
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from lsprotocol import types

from simba_ls.model import Document, Group, Sentence
from simba_ls.repeats.passages import Copy, Passage, join_passages
from simba_ls.report.places import Locator
from simba_ls.server.buffers import Buffer
from simba_ls.server.positions import Lines
from simba_ls.server.uris import Spellings
from simba_ls.settings import Settings
from simba_ls.workspace import Snapshot


class Editor(NamedTuple):
    """The editor's state at one moment."""

    buffers: Mapping[str, Buffer]  # the sources only, by URI
    spellings: Spellings
    encoding: str


class Mark(NamedTuple):
    """One copy of a passage, in an open document."""

    passage: Passage
    copy_index: int
    start: int
    end: int

    @property
    def copy(self) -> Copy:
        return self.passage.copy(self.copy_index)


class View:
    def __init__(self, snapshot: Snapshot, editor: Editor) -> None:
        self.snapshot = snapshot
        self.editor = editor
        self._uris = {b.path: uri for uri, b in editor.buffers.items()}
        self._lines: dict[Document, Lines] = {}
        self._marks: dict[str, list[Mark]] = {}
        self.folder = _common_folder(editor)
        self.locator = Locator(snapshot.documents, self.folder)

    def document_at(self, uri: str) -> Document | None:
        """The indexed document whose text the buffer at `uri` has."""
        buffer = self.editor.buffers.get(uri)
        document = self.snapshot.documents.get(buffer.path) if buffer else None
        return document if buffer and document and document.source == buffer.text else None

    def settings_of(self, document: Document) -> Settings:
        return self.snapshot.projects[document.path].settings

    def uri(self, path: str) -> str:
        if path not in self._uris:
            self._uris[path] = self.editor.spellings.uri(path)
        return self._uris[path]

    def lines(self, document: Document) -> Lines:
        if document not in self._lines:
            self._lines[document] = Lines(
                document.source, self.editor.encoding, document.line_starts
            )
        return self._lines[document]

    def location(self, path: str, span: tuple[int, int]) -> types.Location:
        lines = self.lines(self.snapshot.documents[path])
        return types.Location(self.uri(path), lines.range(*span))

    def location_of(self, sentence: Sentence) -> types.Location:
        return self.location(sentence.path, sentence.source_range)

    def groups_in(self, document: Document) -> list[Group]:
        return self._groups_of_open_documents.get(document.path, [])

    def marks(self, document: Document) -> list[Mark]:
        """The findings in an open document, in reading order."""
        if document.path not in self._marks:
            groups, documents = self.groups_in(document), self.snapshot.documents
            marks = [
                Mark(passage, index, *passage.copy(index).source_range)
                for passage in join_passages(groups, documents, within_paragraphs=True)
                for index, sentence in enumerate(passage.groups[0].sentences)
                if sentence.path == document.path
            ]
            self._marks[document.path] = sorted(marks, key=lambda mark: mark.start)
        return self._marks[document.path]

    def marks_at(self, document: Document, start: int, end: int) -> list[Mark]:
        return [mark for mark in self.marks(document) if mark.start <= end and start <= mark.end]

    @cached_property
    def _groups_of_open_documents(self) -> dict[str, list[Group]]:
        groups: dict[str, list[Group]] = {b.path: [] for b in self.editor.buffers.values()}
        for group in self.snapshot.groups:
            for path in groups.keys() & [sentence.path for sentence in group.sentences]:
                groups[path].append(group)
        return groups


def _common_folder(editor: Editor) -> str:
    """The folder that paths in messages are relative to."""
    files = (b.path for b in editor.buffers.values() if os.path.isabs(b.path))
    try:
        return os.path.commonpath(editor.spellings.roots or list(map(os.path.dirname, files)))
    except ValueError:  # there are none, or they are on several drives
        return ""
