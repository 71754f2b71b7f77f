"""pygls' protocol, less the parts that we do ourselves, plus answers to malformed requests."""

from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.protocol import LanguageServerProtocol
from pygls.protocol.json_rpc import JsonRPCNotification

_REPLACED = (
    # pygls ends lines at form feeds and U+2028, where LSP does not, and so misplaces edits.
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    # It cannot cancel a command's work, nor let its arguments be left out.
    types.WORKSPACE_EXECUTE_COMMAND,
    types.WINDOW_WORK_DONE_PROGRESS_CANCEL,
)


class Protocol(LanguageServerProtocol):
    def _register_builtin_features(self) -> None:
        super()._register_builtin_features()  # type: ignore[no-untyped-call]
        for method in _REPLACED:
            del self.fm.builtin_features[method]

    def structure_message(self, data: dict[str, Any]) -> Any:
        try:
            return super().structure_message(data)
        except JsonRpcException:
            # pygls would leave the client waiting for ever.
            if "id" in data and "method" in data:
                self._send_response(data["id"], error=JsonRpcInvalidParams().to_response_error())
            return JsonRPCNotification("$/malformed", self.VERSION, None)

    def _check_handler_result(self, future: Any) -> None:
        # pygls keeps the future of every notification that it has handled.
        for key in [key for key, kept in self._request_futures.items() if kept is future]:
            del self._request_futures[key]
        super()._check_handler_result(future)
