"""What the server tells the editor unasked, each thing only when it has changed."""

from collections.abc import Mapping
from typing import Any

from lsprotocol import types

from simba_ls.model import GroupKind
from simba_ls.report.phrases import counted
from simba_ls.report.results import notices_of
from simba_ls.server.buffers import Buffer
from simba_ls.server.client import Client
from simba_ls.server.indexer import Update
from simba_ls.server.view import View


class Publisher:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._published: dict[str, tuple[Buffer, list[types.Diagnostic]]] = {}
        self._annotated: object = None
        self._told: set[str] = set()
        self._has_told_of_skipping = False

    def publish(self, update: Update, buffers: Mapping[str, Buffer]) -> None:
        view = update.view
        for uri, diagnostics in update.diagnostics.items():
            buffer = view.editor.buffers[uri]
            # For a buffer that has changed again, another update is on its way.
            if buffers.get(uri) is buffer and self._published.get(uri) != (buffer, diagnostics):
                self._published[uri] = buffer, diagnostics
                self._send(uri, diagnostics, buffer.version)
        self._refresh_annotations(update)
        self._tell_news(view)
        if self._client.wants_status:
            self._client.notify("simba/status", _status(view))

    def clear(self, uri: str) -> None:
        if self._published.pop(uri, None):
            self._send(uri, [], None)

    def topics_changed(self) -> None:
        self._client.refresh_annotations()
        if self._client.wants_status:
            self._client.notify("simba/topicsChanged", {})

    def _send(self, uri: str, diagnostics: list[types.Diagnostic], version: int | None) -> None:
        params = types.PublishDiagnosticsParams(uri, diagnostics, version)
        self._client.notify(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)

    def _refresh_annotations(self, update: Update) -> None:
        """The editor asks again about the file being edited, but not about the others."""
        messages = {uri: [d.message for d in found] for uri, found in update.diagnostics.items()}
        annotated = messages, update.view.snapshot.main_project
        if annotated != self._annotated:
            self._annotated = annotated
            self._client.refresh_annotations()

    def _tell_news(self, view: View) -> None:
        snapshot, name = view.snapshot, view.locator.name
        skipped = [f"Skipped {name(path)}: {reason}" for path, reason in snapshot.skipped]
        for problem in snapshot.problems:
            if problem not in self._told:
                self._client.tell(problem, types.MessageType.Error)
        notes = [*skipped, *notices_of(snapshot, view.locator)]
        for note in notes:
            if note not in self._told:
                self._client.log(note)
        self._told = {*snapshot.problems, *notes}
        # A client that shows our status lists them itself.
        if skipped and not self._has_told_of_skipping and not self._client.wants_status:
            self._has_told_of_skipping = True
            more = f" ({counted(len(skipped) - 1, 'more file')} in the log)" * (len(skipped) > 1)
            self._client.tell(skipped[0] + more, types.MessageType.Warning)


def _status(view: View) -> dict[str, Any]:
    snapshot = view.snapshot
    conflicts = sum(group.kind is GroupKind.CONFLICT for group in snapshot.groups)
    return {
        "files": len(snapshot.documents),
        "conflicts": conflicts,
        "repeats": sum(
            g.kind is not GroupKind.CONFLICT and not g.template for g in snapshot.groups
        ),
        "skipped": [
            {"uri": view.uri(path), "path": view.locator.name(path), "reason": reason}
            for path, reason in snapshot.skipped
        ],
        "notices": [*snapshot.problems, *notices_of(snapshot, view.locator)],
    }
