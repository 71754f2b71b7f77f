"""The documents that the editor has open."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from lsprotocol import types

from simba_ls.formats import FORMATS, MARKDOWN, Format, format_of
from simba_ls.server.positions import Lines
from simba_ls.server.reports import reports_folder
from simba_ls.server.uris import real_path
from simba_ls.sources.patterns import is_within
from simba_ls.workspace import Edit

_UNTITLED = ("untitled:", "file://")  # the second is how Neovim names a buffer without a file
_DIFF_FOLDERS = ("git-blob-", "git-difftool.")  # where git puts the other side of a comparison


class Buffer(NamedTuple):
    uri: str
    path: str
    version: int
    text: str
    format: Format
    # False for what only shows other text: a comparison view, or one of our own reports.
    is_source: bool

    @classmethod
    def opened(cls, item: types.TextDocumentItem) -> "Buffer | None":
        """None if the document is not in a format that we read."""
        path = real_path(item.uri)
        format = format_of(path or item.uri.partition("?")[0])
        if path is None:
            by_language = (known for known in FORMATS if item.language_id in known.language_ids)
            format = next(by_language, format or (None if item.language_id else MARKDOWN))
            is_source = item.uri.startswith(_UNTITLED)
        else:
            is_diff = any(part.startswith(_DIFF_FOLDERS) for part in path.split(os.sep))
            is_source = not is_diff and not is_within(path, reports_folder())
        if format is None or format.binary:
            return None
        return cls(item.uri, path or item.uri, item.version, item.text, format, is_source)

    def as_edit(self) -> Edit:
        return Edit(self.path, self.text, self.format)

    def changed(
        self, changes: Iterable[types.TextDocumentContentChangeEvent], version: int, encoding: str
    ) -> "Buffer":
        text = self.text
        for change in changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                start, end = Lines(text, encoding).span(change.range)
                text = text[:start] + change.text + text[end:]
            else:
                text = change.text
        return self._replace(text=text, version=version)
