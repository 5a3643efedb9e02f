"""Sees that every request gets an answer, and that only a running server acts on messages.

Left to itself, pygls serves requests before `initialize`, and never answers those that come after
`shutdown` or that it cannot read. An editor then waits for ever.
"""

from typing import Any

from lsprotocol import types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcMethodNotFound,
    JsonRpcServerNotInitialized,
)
from pygls.protocol import LanguageServerProtocol
from pygls.protocol.json_rpc import JsonRPCRequestMessage, RPCMessage, RPCRequest


class _UnreadableRequest(JsonRPCRequestMessage):
    """A request whose parameters do not fit its method."""


class StrictProtocol(LanguageServerProtocol):
    """The protocol, with the errors that its specification asks for outside a server's life."""

    was_initialized = False
    was_shut_down = False

    @property
    def is_running(self) -> bool:
        """Whether `initialize` has come, and `shutdown` has not."""
        return self.was_initialized and not self.was_shut_down

    def structure_message(self, data: dict[str, Any]) -> Any:
        """Read a message. A request that cannot be read is kept, so that it can be answered."""
        try:
            return super().structure_message(data)
        except JsonRpcException:
            if not {"id", "method"} <= data.keys():
                raise
            return _UnreadableRequest(data["id"], str(data["method"]), data["jsonrpc"], None)

    def handle_message(self, message: RPCMessage) -> None:
        """Act on a message, refuse it if it is a request out of place, or else drop it."""
        if not isinstance(message, RPCRequest):
            if self.is_running or getattr(message, "method", None) == types.EXIT:
                super().handle_message(message)
        elif error := self._refusal(message):
            self._send_response(message.id, error=error.to_response_error())
        else:
            self.was_initialized = True
            self.was_shut_down = message.method == types.SHUTDOWN
            super().handle_message(message)

    def _refusal(self, request: RPCRequest) -> JsonRpcException | None:
        method = request.method
        if self.was_shut_down:
            return JsonRpcInvalidRequest(f"{method} came after shutdown")
        if method == types.INITIALIZE and self.was_initialized:
            return JsonRpcInvalidRequest("initialize came a second time")
        if method != types.INITIALIZE and not self.was_initialized:
            return JsonRpcServerNotInitialized(f"{method} came before initialize")
        if not isinstance(request, _UnreadableRequest):
            return None
        if method in self.fm.features or method in self.fm.builtin_features:
            return JsonRpcInvalidParams(f"the parameters do not fit {method}")
        return JsonRpcMethodNotFound(f"{method} is not served")
