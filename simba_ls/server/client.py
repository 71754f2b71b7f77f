"""Talking to the editor: what it can do, requests that time out, messages and progress."""

import asyncio
import time
import uuid
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any

from lsprotocol import types
from pygls.capabilities import get_capability  # type: ignore[attr-defined]
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from simba_ls.model import Progress

_SECONDS_BETWEEN_REPORTS = 0.2


class Client:
    def __init__(self, server: LanguageServer, loop: asyncio.AbstractEventLoop) -> None:
        self._server = server
        self._loop = loop
        self._tasks: set[asyncio.Task[Any]] = set()
        self._cancellers: dict[types.ProgressToken, Callable[[], object]] = {}
        encoding = server.server_capabilities.position_encoding or "utf-16"
        self.encoding: str = getattr(encoding, "value", encoding)
        experimental = server.client_capabilities.experimental
        self.wants_status = isinstance(experimental, dict) and bool(experimental.get("simbaStatus"))

    def supports(self, capability: str) -> Any:
        return get_capability(self._server.client_capabilities, capability)

    def notify(self, method: str, params: Any) -> None:
        self._server.protocol.notify(method, params)

    async def request(self, method: str, params: Any = None, seconds: float = 5) -> Any:
        """The editor's answer; False if it fails or gives none that can be read in time."""
        try:
            sent = self._server.protocol.send_request_async(method, params)
            return await asyncio.wait_for(sent, seconds)
        except (TimeoutError, JsonRpcException):
            return False

    def in_background(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = self._loop.create_task(work)
        self._tasks.add(task)  # the loop keeps only a weak reference
        task.add_done_callback(self._tasks.discard)
        return task

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        # VS Code makes links, even to commands, of "[text](address)" in a message.
        text = f"simba: {message}".replace("](", "] (")
        self.notify(types.WINDOW_SHOW_MESSAGE, types.ShowMessageParams(kind, text))

    def log(self, message: str) -> None:
        params = types.LogMessageParams(types.MessageType.Warning, message)
        self.notify(types.WINDOW_LOG_MESSAGE, params)

    async def show(self, uri: str, otherwise: str, selection: types.Range | None = None) -> None:
        # Not asked whether it can: Helix does, without saying so.
        params = types.ShowDocumentParams(uri, take_focus=True, selection=selection)
        answer = await self.request(types.WINDOW_SHOW_DOCUMENT, params)
        if not (answer and answer.success):
            self.tell(otherwise)

    def refresh_annotations(self) -> None:
        for capability, method in (
            ("workspace.code_lens.refresh_support", types.WORKSPACE_CODE_LENS_REFRESH),
            ("workspace.inlay_hint.refresh_support", types.WORKSPACE_INLAY_HINT_REFRESH),
        ):
            if self.supports(capability):
                self.in_background(self.request(method))

    def cancel_progress(self, token: types.ProgressToken) -> None:
        if cancel := self._cancellers.get(token):
            cancel()

    @asynccontextmanager
    async def progress(
        self,
        title: str,
        token: types.ProgressToken | None = None,
        cancel: Callable[[], object] | None = None,
    ) -> AsyncIterator[Progress]:
        """Show progress in the editor. What this gives may be called from any thread."""
        if token is None and self.supports("window.work_done_progress"):
            created = types.WorkDoneProgressCreateParams(str(uuid.uuid4()))
            if await self.request(types.WINDOW_WORK_DONE_PROGRESS_CREATE, created, 1) is not False:
                token = created.token
        next_report = 0.0

        def send(value: Any) -> None:
            if token is not None:
                self.notify(types.PROGRESS, types.ProgressParams(token, value))

        def report(stage: str, done: int, total: int) -> None:
            nonlocal next_report
            if time.monotonic() >= next_report:
                next_report = time.monotonic() + _SECONDS_BETWEEN_REPORTS
                # Not in `percentage`: LSP wants it to rise steadily, and each stage starts anew.
                message = f"{stage} ({done / total:.0%})" if total > 1 else stage
                self._loop.call_soon_threadsafe(send, types.WorkDoneProgressReport(message=message))

        send(types.WorkDoneProgressBegin(title, cancellable=cancel is not None))
        if token is not None and cancel:
            self._cancellers[token] = cancel
        try:
            yield report
        finally:
            send(types.WorkDoneProgressEnd())
            if token is not None:
                self._cancellers.pop(token, None)
            token = None  # reports that are still on their way come too late
