"""Which method goes where. This module is all that is imported before `initialize` is answered."""

import asyncio
import logging
import os
import sys
import threading
import time
from collections.abc import Callable
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from simba_ls.server.protocol import Protocol
from simba_ls.version import VERSION

if TYPE_CHECKING:
    from simba_ls.server.session import Session

COMMANDS = (
    "simba.summarizeWorkspace",
    "simba.summarizeDocument",
    "simba.summarizeSelection",
    "simba.showTopics",
    "simba.goToCopy",
    "simba.dismissGroup",
    "simba.ignoreFile",
)
_EVERY_FILE = types.FileOperationRegistrationOptions(
    [types.FileOperationFilter(types.FileOperationPattern("**/*"))]
)
_OPTIONS = {
    types.WORKSPACE_DID_RENAME_FILES: _EVERY_FILE,
    types.WORKSPACE_DID_DELETE_FILES: _EVERY_FILE,
}
# The methods of `Session`.
_NOTIFICATIONS = {
    types.INITIALIZED: "start",
    types.TEXT_DOCUMENT_DID_OPEN: "did_open",
    types.TEXT_DOCUMENT_DID_CHANGE: "did_change",
    types.TEXT_DOCUMENT_DID_SAVE: "did_save",
    types.TEXT_DOCUMENT_DID_CLOSE: "did_close",
    types.WORKSPACE_DID_CHANGE_CONFIGURATION: "did_change_configuration",
    types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: "did_change_folders",
    types.WORKSPACE_DID_CHANGE_WATCHED_FILES: "did_change_files",
    types.WORKSPACE_DID_RENAME_FILES: "did_rename_files",
    types.WORKSPACE_DID_DELETE_FILES: "did_delete_files",
    types.WINDOW_WORK_DONE_PROGRESS_CANCEL: "cancel_progress",
}
# Coroutines in this package, which take the session and the parameters.
_REQUESTS = {
    types.TEXT_DOCUMENT_HOVER: "requests.hover",
    types.TEXT_DOCUMENT_REFERENCES: "requests.references",
    types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT: "requests.highlights",
    types.TEXT_DOCUMENT_CODE_LENS: "requests.lenses",
    types.TEXT_DOCUMENT_CODE_ACTION: "requests.actions",
    types.TEXT_DOCUMENT_INLAY_HINT: "requests.hints",
    types.WORKSPACE_SYMBOL: "requests.symbols",
    types.WORKSPACE_EXECUTE_COMMAND: "commands.execute",
    "simba/groups": "listings.groups",
    "simba/topics": "listings.topics",
}
_SECONDS_BETWEEN_PULSES = 2


class SimbaServer(LanguageServer):
    initialize_params: types.InitializeParams

    def __init__(self) -> None:
        super().__init__("simba-ls", VERSION, protocol_cls=Protocol)
        self.feature(types.INITIALIZE)(lambda params: self._initialize(params))
        self.feature(types.EXIT)(lambda *_: os._exit(0 if self.protocol._shutdown else 1))
        for method, name in _NOTIFICATIONS.items():
            self.feature(method, _OPTIONS.get(method))(self._notification(name))
        for method, name in _REQUESTS.items():
            self.feature(method)(self._request(name))
        for command in COMMANDS:
            self.command(command)(lambda: None)  # only so that pygls advertises it

    @cached_property
    def session(self) -> "Session":
        from simba_ls.server.session import Session

        return Session(self, self.initialize_params, asyncio.get_running_loop())

    def report_server_error(self, error: Exception, source: Any) -> None:
        logging.getLogger(__name__).error("%s", error)  # pygls would interrupt the user with it

    def _initialize(self, params: types.InitializeParams) -> None:
        self.initialize_params = params
        if params.process_id and sys.platform != "win32" and _is_running(params.process_id):
            threading.Thread(target=_exit_after, args=(params.process_id,), daemon=True).start()

    def _notification(self, name: str) -> Callable[[Any], None]:
        return lambda params: getattr(self.session, name)(params)

    def _request(self, name: str) -> Callable[[Any], Any]:
        module, function = name.split(".")

        async def handle(params: Any) -> Any:
            handler = getattr(import_module(f"{__package__}.{module}"), function)
            return await handler(self.session, params)

        return handle


def _exit_after(editor: int) -> None:
    """A dead editor usually closes our input, but not if another of its children holds it."""
    while _is_running(editor):
        time.sleep(_SECONDS_BETWEEN_PULSES)
    os._exit(1)


def _is_running(process: int) -> bool:
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    except PermissionError:
        pass
    return True
