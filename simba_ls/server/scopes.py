"""What a summarize command is about: the workspace, a folder, a document or a selection."""

import os
from dataclasses import replace
from typing import NamedTuple

from lsprotocol import types

from simba_ls.model import Documents, SimbaError
from simba_ls.server.buffers import Buffer
from simba_ls.server.uris import real_path
from simba_ls.server.view import View
from simba_ls.sources.patterns import is_within
from simba_ls.workspace import Change, Configure, Workspace


class Scope(NamedTuple):
    title: str
    view: View  # of just the files concerned
    chosen: Documents  # the same, or only the selected sentences


def workspace_scope(view: View, folder_uri: str | None) -> Scope:
    """The roots and untitled buffers, or one folder. With no root, the open documents."""
    folders = view.editor.spellings.roots
    if folder_uri:
        folders = [real_path(folder_uri) or folder_uri]

    def is_wanted(path: str) -> bool:
        if not folders or not (folder_uri or os.path.isabs(path)):
            return True
        return any(is_within(path, folder) for folder in folders)

    paths = [*view.snapshot.documents, *(entry.path for entry in view.snapshot.skipped)]
    narrowed = _narrowed(view, set(filter(is_wanted, paths)))
    name = os.path.basename(folders[0]) if len(folders) == 1 else "the workspace"
    return Scope(f"Summary of {name}", narrowed, narrowed.snapshot.documents)


def document_scope(
    view: View, uri: str, buffer: Buffer | None, selected: types.Range | None
) -> Scope:
    path = buffer.path if buffer else real_path(uri)
    if path is None:
        raise SimbaError(f"{uri} is not open, or not in a format that can be read")
    if path not in view.snapshot.documents:
        # Excluded from the index, or a comparison view: the user still means this text.
        source: Change = buffer.as_edit() if buffer else Configure([path])
        settings = view.snapshot.main_project.settings
        view = View(Workspace().apply([Configure([], settings), source]), view.editor)
    view = _narrowed(view, {path})
    if path not in view.snapshot.documents:
        reasons = (entry.reason for entry in view.snapshot.skipped)
        raise SimbaError(f"{path}: {next(reasons, 'not a document')}")
    document, name = view.snapshot.documents[path], os.path.basename(path)
    if selected:
        start, end = view.lines(document).span(selected)
        inside = (
            s for s in document.sentences if start < s.source_range[1] and s.source_range[0] < end
        )
        sentences = tuple(s._replace(number=number) for number, s in enumerate(inside))
        document = replace(document, sentences=sentences)
        name += f", lines {selected.start.line + 1} to {selected.end.line + 1}"
    return Scope(f"Summary of {name}", view, {path: document})


def _narrowed(view: View, paths: set[str]) -> View:
    snapshot = view.snapshot
    documents = {path: document for path, document in snapshot.documents.items() if path in paths}
    projects = {snapshot.projects[path] for path in documents}
    narrowed = replace(
        snapshot,
        documents=documents,
        skipped=tuple(entry for entry in snapshot.skipped if entry.path in paths),
        main_project=projects.pop() if len(projects) == 1 else snapshot.main_project,
        notices=(),
    )
    return View(narrowed, view.editor)
