"""The client's side of MCP, in both generations, over either transport."""

from collections.abc import Iterator
from itertools import chain
from typing import Protocol

from hangyeol.tools.connectors import mcp_headers
from hangyeol.tools.connectors import mcp_protocol as protocol
from hangyeol.tools.connectors.mcp_protocol import Message, Refusal
from hangyeol.tools.errors import HangyeolError

MAX_PAGES = 1000


class Transport(Protocol):
    version: str | None  # once it is agreed
    mirrors_arguments: bool  # whether `ask` has a use for the tool's schema

    def ask(self, request: Message, schema: object = None) -> Iterator[object]:
        """Sends a request, and gives what the server says from then on."""

    def tell(self, message: Message) -> None:
        """Sends what has no answer."""

    def cancel(self, notice: Message) -> None:
        """Tells the server, if it can, that the open request is given up. The deadline is past."""

    def close(self) -> None: ...


def malformed(cause: str) -> HangyeolError:
    return HangyeolError("bad_reply", f"the reply is not MCP: {cause}")


class Session:
    """Opens with `initialize`, and goes stateless where that is refused.

    The other order would need a guess at how long to wait, since some servers of the older
    generation stay silent, or stop, on a first request that they do not know.
    """

    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._sent = 0
        try:
            self._shake_hands()
        except Refusal as refusal:
            self._go_stateless(refusal)

    def tools(self) -> list[Message]:
        """Without those whose arguments cannot be put in headers as they ask."""
        listed = self._listed()
        if not self._mirrors:
            return listed
        return [tool for tool in listed if not mcp_headers.fault(tool.get("inputSchema"))]

    def call(self, tool: str, arguments: Message) -> Message:
        schema = None
        if self._mirrors:
            schema = next((t.get("inputSchema") for t in self._listed() if t["name"] == tool), None)
            if fault := mcp_headers.fault(schema):
                raise HangyeolError("bad_reply", f"the tool {tool} is left out: {fault}")
        return self._request("tools/call", {"name": tool, "arguments": arguments}, schema)

    def _listed(self) -> list[Message]:
        found: list[Message] = []
        params: Message = {}
        for _ in range(MAX_PAGES):
            page = self._request("tools/list", params)
            tools, cursor = page.get("tools"), page.get("nextCursor")
            if not isinstance(tools, list) or not all(map(_is_tool, tools)):
                raise malformed("tools/list gave no list of named tools")
            # "" is a cursor like any other, but a server that means "none" by it starts over.
            if params.get("cursor") == "" and (tools[0] in found if tools else cursor == ""):
                return found
            found += tools
            if cursor is None:
                return found
            if cursor == params.get("cursor"):
                break
            params = {"cursor": cursor}
        raise malformed("the pages of tools/list do not end")

    @property
    def _mirrors(self) -> bool:
        return self._is_stateless and self._transport.mirrors_arguments

    @property
    def _is_stateless(self) -> bool:
        return self._transport.version == protocol.STATELESS_VERSION

    def _shake_hands(self) -> None:
        offer = {
            "protocolVersion": protocol.HANDSHAKE_VERSIONS[-1],
            "capabilities": {},
            "clientInfo": protocol.IDENTITY,
        }
        version = self._request("initialize", offer).get("protocolVersion")
        if version not in protocol.HANDSHAKE_VERSIONS:
            raise _no_common_version(version)
        self._transport.version = version
        self._transport.tell({"jsonrpc": "2.0", "method": "notifications/initialized"})

    def _go_stateless(self, first: Refusal) -> None:
        self._transport.version = protocol.STATELESS_VERSION
        try:
            versions = self._request("server/discover", {}).get("supportedVersions")
        except Refusal as second:
            raise (second if first.code == protocol.UNSUPPORTED_VERSION else first) from None
        if not isinstance(versions, list) or protocol.STATELESS_VERSION not in versions:
            raise _no_common_version(versions)

    def _request(self, method: str, params: Message, schema: object = None) -> Message:
        self._sent += 1
        if self._is_stateless:
            meta = {
                protocol.VERSION_KEY: protocol.STATELESS_VERSION,
                protocol.CAPABILITIES_KEY: {},
                protocol.CLIENT_KEY: protocol.IDENTITY,
            }
            params = {**params, "_meta": meta}
        request = {"jsonrpc": "2.0", "id": self._sent, "method": method, "params": params}
        try:
            return self._await(request, schema)
        except HangyeolError as error:
            if error.code == "timeout" and method != "initialize":  # That may not be cancelled.
                params = {"requestId": self._sent, "reason": "timeout"}
                self._transport.cancel(
                    {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": params}
                )
            raise

    def _await(self, request: Message, schema: object) -> Message:
        said = map(protocol.members, self._transport.ask(request, schema))
        for message in chain.from_iterable(said):
            if not isinstance(message, dict):
                raise malformed("a message is not an object")
            if "method" in message:
                self._serve(message)
            elif message.get("id") == self._sent or message.get("error"):
                # An error may lack our id, and only one request is ever open.
                return _result(message)
        raise malformed(f"it ended with no answer to {request['method']}")

    def _serve(self, message: Message) -> None:
        """We claim no capability, so a ping is all that a server may ask of us."""
        if "id" not in message:
            return
        if message["method"] == "ping":
            self._transport.tell(protocol.reply(message["id"], {}))
        else:
            refusal = Refusal(protocol.METHOD_NOT_FOUND, "this client only calls tools")
            self._transport.tell(refusal.reply(message["id"]))


def _result(message: Message) -> Message:
    result, error = message.get("result"), message.get("error")
    if isinstance(error, dict):
        raise Refusal(error.get("code"), str(error.get("message")), error.get("data"))
    if not isinstance(result, dict):
        raise malformed(f"the error is {error!r}" if error else "the result is not an object")
    if (kind := result.get("resultType", "complete")) != "complete":
        hint = "a tool must finish on its arguments alone"
        raise HangyeolError("connector_failed", f"the server did not finish: {kind}", hint)
    return result


def _is_tool(tool: object) -> bool:
    return isinstance(tool, dict) and isinstance(tool.get("name"), str)


def _no_common_version(theirs: object) -> HangyeolError:
    ours = ", ".join([*protocol.HANDSHAKE_VERSIONS, protocol.STATELESS_VERSION])
    message = f"the server offers the protocol version {theirs!r}"
    return HangyeolError("connector_failed", message, f"hangyeol speaks {ours}")
