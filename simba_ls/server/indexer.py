"""The one thread that changes the workspace. Edits that arrive while it works are merged."""

import gc
import logging
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue
from typing import NamedTuple

from lsprotocol import types

from simba_ls.model import Progress, no_progress
from simba_ls.server.diagnostics import Diagnostics
from simba_ls.server.view import Editor, View
from simba_ls.workspace import Change, Configure, Snapshot, Workspace

_DEBOUNCE_SECONDS = 0.015
_SECONDS_BETWEEN_FREEZES = 0.1


class Update(NamedTuple):
    number: int  # of the last submission that it includes
    view: View
    diagnostics: dict[str, list[types.Diagnostic]]  # of every open document, by URI


class Indexer:
    def __init__(self, deliver: Callable[[Update], None]) -> None:
        self.submitted = 0
        self.progress: Progress = no_progress
        self.idle = threading.Event()
        self._deliver = deliver
        self._queue: SimpleQueue[tuple[int, list[Change], Editor]] = SimpleQueue()
        self._configuration = Configure(())
        self._next_freeze = 0.0

    def start(self) -> None:
        threading.Thread(target=self._run, daemon=True).start()

    def submit(self, changes: list[Change], editor: Editor) -> None:
        self.submitted += 1
        self._queue.put((self.submitted, changes, editor))

    def _run(self) -> None:
        self._workspace = Workspace(find_repeats=True)
        diagnostics = Diagnostics()
        while True:
            number, changes, editor = self._next_batch()
            try:
                view = View(self._apply(changes, editor), editor)
                diagnostics.keep_only(view)
                found = {uri: diagnostics.of(view, uri) for uri in editor.buffers}
            except Exception:
                # Requests wait for this update, so they must get one, even an empty one.
                logging.getLogger(__name__).exception("The index could not be updated")
                view, found = View(Workspace().apply([]), editor), {}
            self._deliver(Update(number, view, found))

    def _next_batch(self) -> tuple[int, list[Change], Editor]:
        if self._queue.empty():
            self.idle.set()
        number, changes, editor = self._queue.get()
        self.idle.clear()
        time.sleep(_DEBOUNCE_SECONDS)
        while not self._queue.empty():
            number, more, editor = self._queue.get()
            changes += more
        return number, changes, editor

    def _apply(self, changes: list[Change], editor: Editor) -> Snapshot:
        for change in changes:
            if isinstance(change, Configure):
                self._configuration = change
        self._next_freeze = time.monotonic() + _SECONDS_BETWEEN_FREEZES
        try:
            return self._workspace.apply(changes, self._working)
        except Exception:
            logging.getLogger(__name__).exception("Rebuilding the index after a fault")
            self._workspace = Workspace(find_repeats=True)
            edits = [buffer.as_edit() for buffer in editor.buffers.values()]
            return self._workspace.apply([self._configuration, *edits], self._working)

    def _working(self, stage: str, done: int, total: int) -> None:
        self.progress(stage, done, total)
        if time.monotonic() >= self._next_freeze:
            # A full collection over a large index stops every thread for half a second. The index
            # has no cycles, so it is put out of the collector's sight as it grows.
            gc.collect()
            gc.freeze()
            self._next_freeze = time.monotonic() + _SECONDS_BETWEEN_FREEZES
