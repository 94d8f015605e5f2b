"""The facts of MCP that our client and our server share. MCP runs on JSON-RPC 2.0."""

from typing import Any

from hangyeol.tools.version import VERSION

Message = dict[str, Any]

# These begin with `initialize`. Oldest first.
HANDSHAKE_VERSIONS = ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")
BATCH_VERSION = "2025-03-26"  # the only one in which a message may be an array of messages
# This has no handshake: each request carries the keys below in `params._meta`.
STATELESS_VERSION = "2026-07-28"
VERSION_KEY = "io.modelcontextprotocol/protocolVersion"
CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities"
CLIENT_KEY = "io.modelcontextprotocol/clientInfo"
SERVER_KEY = "io.modelcontextprotocol/serverInfo"

IDENTITY = {"name": "hangyeol", "version": VERSION}

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603
UNSUPPORTED_VERSION = -32022


class Refusal(Exception):
    """A JSON-RPC error, to be sent or as received."""

    def __init__(self, code: object, message: str, data: object = None) -> None:
        super().__init__(message)
        self.code = code
        self.data = data

    def reply(self, request_id: object) -> Message:
        error = {"code": self.code, "message": str(self)}
        if self.data is not None:
            error["data"] = self.data
        # Unlike JSON-RPC, MCP has no null id: one that could not be read is left out.
        known = {} if request_id is None else {"id": request_id}
        return {"jsonrpc": "2.0", **known, "error": error}


def members(sent: object) -> list[object]:
    """The messages of a batch, or the one message."""
    return sent if isinstance(sent, list) and sent else [sent]


def reply(request_id: object, result: Message) -> Message:
    return {"jsonrpc": "2.0", "id": request_id, "result": result}
