"""Calls in JSON: the bodies, messages and stream events of each provider. `FORMS` lists them."""

from hangyeol.tools.lint.calls.located import Node
from hangyeol.tools.lint.calls.reply import Call, Reply
from hangyeol.tools.lint.check import Fault

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Servers that copy OpenAI have many words for a good end, so it is the bad ones that are listed.
_STOPPED_SHORT = (
    *("length", "max_tokens", "model_length", "model_context_window_exceeded"),
    *("content_filter", "refusal", "insufficient_system_resource", "abort", "aborted", "error"),
    *("incomplete", "in_progress", "queued", "failed", "cancelled"),
)
_REJECTED = ("malformed_function_call", "unexpected_tool_call", "schema_enforcement_failed")
_ARGUMENTS = ("arguments", "parameters", "args", "input")
_LABELS = ("name", "id", "type", "index", "call_id", "_meta")


def take(node: Node, reply: Reply) -> None:
    """Reads one document or event. JSON of no known form holds no call."""
    if not isinstance(node.value, list):
        if reader := _reader(node):
            reader(node, reply)
        return
    items = node.items()
    readers = [_reader(item) for item in items]
    # In a list of calls, an item that is none is a broken one.
    otherwise = plain_call if plain_call in readers or _tool_call in readers else None
    reply.is_stream |= _gemini in readers  # Without alt=sse, its stream is an array.
    for item, reader in zip(items, readers, strict=True):
        if reader := reader or otherwise:
            reader(item, reply)


def _reader(node: Node) -> "Callable[[Node, Reply], None] | None":
    if not isinstance(node.value, dict):
        return None
    return next((reader for is_it, reader in FORMS if is_it(node)), None)


def _stop(reason: Node, reply: Reply, *, is_short: bool = False) -> None:
    word = reason.value.lower() if isinstance(reason.value, str) else ""
    if word in _REJECTED:
        reply.fail("syntax", f"the provider rejected a call: {reason.value}", reason.offset())
    elif is_short or word in _STOPPED_SHORT:
        reply.fail("truncated", f"the reply stopped early: {reason.value}", reason.offset())


def _index(node: Node, key: str) -> int:
    index = node.get(key).value
    return index if isinstance(index, int) else 0


def _more(key: object, piece: Node, reply: Reply) -> None:
    if call := reply.streaming.get(key):
        call.take(piece)
    else:
        reply.fail("syntax", "these arguments belong to no call that was begun", piece.offset())


def plain_call(node: Node, reply: Reply) -> None:
    """{"name": ..., "arguments": ...}, as open models write it."""
    if isinstance(node.get("function").value, dict):
        node = node.get("function")
    call = reply.add(node.get("name"), node.get(*_ARGUMENTS))
    keys = list(node.value) if isinstance(node.value, dict) else []
    # Beside the arguments, a stray key is one that slipped out of them, and would be lost.
    stray = [key for key in keys if key not in _LABELS + _ARGUMENTS]
    stray += [key for key in keys if key in _ARGUMENTS][1:]
    if stray:
        message = f"a call holds its name and its arguments, and no {stray[0]!r} beside them"
        call.fault = Fault("syntax", "", message, node.get(stray[0]).offset(key=True))


def _is_plain_call(node: Node) -> bool:
    if not node.has("name") or node.has("description"):  # That is an echo of a definition.
        return False
    return any(key in node.value for key in _ARGUMENTS) or all(k in _LABELS for k in node.value)


# OpenAI's Chat Completions, and Ollama


def _choices(node: Node, reply: Reply) -> None:
    for choice in node.get("choices").items():
        stream = ("choice", _index(choice, "index"))
        delta = choice.get("delta")
        for part in delta.get("tool_calls").items():
            _chat_piece(stream, part, part.get("function", "custom"), reply)
        if delta.has("function_call"):
            _chat_piece(stream, delta, delta.get("function_call"), reply)
        if not delta.value:
            _message(choice.get("message"), reply)
        if choice.word("finish_reason"):
            reply.unfinished.discard(stream)
            _stop(choice.get("finish_reason"), reply)
        elif delta.has("role", "tool_calls", "function_call") or delta.word("content"):
            reply.unfinished.add(stream)


def _chat_piece(stream: tuple[str, int], part: Node, function: Node, reply: Reply) -> None:
    key = (stream, _index(part, "index"))
    name, arguments = function.get("name"), function.get("arguments", "input")
    call = reply.streaming.get(key)
    # Some servers give every call the index 0, or none. A new id then begins a new call.
    label = (key, part.word("id"))
    is_new = label not in reply.streaming if part.word("id") else not part.has("index")
    if call is None or (is_new and name.value and call.name):
        call = reply.streaming[key] = reply.add(name, arguments)
        call.rank = (stream[1], key[1])
    else:
        if (piece := function.word("name")) != call.name:
            call.name += piece
        call.take(arguments)
    call.is_free_text |= part.has("custom")
    reply.streaming[label] = call


def _message(node: Node, reply: Reply) -> None:
    """Any provider's message. What it says in words, or thinks, holds no call."""
    for block in node.get("content").items():
        _block(block, reply)
    for part in node.get("tool_calls").items():
        _tool_call(part, reply)
    if node.has("function_call"):
        _tool_call(node.get("function_call"), reply)
    _stop(node.get("stop_reason"), reply)


def _tool_call(node: Node, reply: Reply) -> None:
    function = node.get("function", "custom") if node.has("function", "custom") else node
    call = reply.add(function.get("name"), function.get(*_ARGUMENTS))
    call.is_free_text = node.has("custom")


def _ollama(node: Node, reply: Reply) -> None:
    _message(node.get("message"), reply)
    if node.get("done").value is False:
        reply.unfinished.add("ollama")
    else:
        reply.unfinished.discard("ollama")
    _stop(node.get("done_reason"), reply)


# OpenAI's Responses


def _response(node: Node, reply: Reply) -> None:
    _stop(node.get("status"), reply)
    for item in node.get("output").items():
        _block(item, reply)


def _response_event(node: Node, reply: Reply) -> None:
    """Each later and fuller copy of a call takes the place of the one before."""
    kind = node.word("type").removeprefix("response.")
    key = ("output", _index(node, "output_index"))
    if kind in ("completed", "incomplete", "failed"):
        reply.unfinished.discard("response")
        streamed = set(reply.streaming.values())
        count = len(reply.calls)
        _response(node.get("response"), reply)
        if len(reply.calls) - count >= len(streamed):  # Some servers leave `output` empty.
            reply.calls = [call for call in reply.calls if call not in streamed]
        reply.streaming.clear()
        if kind != "completed":
            reply.fail("truncated", f"the reply stopped early: {kind}", node.get("type").offset())
        return
    reply.unfinished.add("response")
    item = node.get("item")
    if kind.startswith("output_item.") and item.word("type") in _RESPONSE_CALLS:
        if key not in reply.streaming:
            reply.streaming[key] = reply.add(item.get("name"), item.get("arguments", "input"))
            reply.streaming[key].is_free_text = item.word("type") == "custom_tool_call"
        elif item.has("arguments", "input"):
            reply.streaming[key].pieces.clear()
            _more(key, item.get("arguments", "input"), reply)
        if kind == "output_item.done":
            _stop(item.get("status"), reply)
    elif kind.startswith(("function_call_arguments.", "custom_tool_call_input.")):
        if kind.endswith(".done") and key in reply.streaming:
            reply.streaming[key].pieces.clear()
        _more(key, node.get("delta", "arguments", "input"), reply)


# Anthropic


def _block(node: Node, reply: Reply) -> Call | None:
    """A content block, or an item of Responses. Tools that the provider ran itself are left out."""
    kind = node.word("type")
    if kind == "incomplete_tool_use":
        reply.fail("truncated", "the reply stopped inside a call", node.offset())
    if kind not in ("tool_use", *_RESPONSE_CALLS):
        return None
    call = reply.add(node.get("name"), node.get("arguments", "input"))
    call.is_free_text = kind == "custom_tool_call"
    _stop(node.get("status"), reply)
    return call


def _item(node: Node, reply: Reply) -> None:
    _block(node, reply)


def _anthropic_event(node: Node, reply: Reply) -> None:
    kind, delta, key = node.word("type"), node.get("delta"), ("block", _index(node, "index"))
    if kind == "message_stop":
        reply.unfinished.discard("message")
        reply.streaming.clear()
        return
    if kind == "message_start":
        if "message" in reply.unfinished:
            reply.fail("truncated", "a message begins before the last has ended", node.offset())
        _message(node.get("message"), reply)
    elif kind == "content_block_start":
        # A block that is no call of the app's takes its pieces all the same.
        reply.streaming[key] = _block(node.get("content_block"), reply) or Call("", int)
    elif delta.word("type") == "input_json_delta":
        _more(key, delta.get("partial_json"), reply)
    _stop(delta.get("stop_reason"), reply)
    reply.unfinished.add("message")


def _error(node: Node, reply: Reply) -> None:
    if reply.is_stream or reply.unfinished or reply.calls:
        reply.fail("truncated", "an error broke the stream off", node.offset())


# Gemini, whose Python SDK spells the keys with underscores


def _gemini(node: Node, reply: Reply) -> None:
    for candidate in node.get("candidates").items():
        stream = ("candidate", _index(candidate, "index"))
        _parts(candidate.get("content"), reply)
        reason = candidate.get("finishReason", "finish_reason")
        if reason.value:
            reply.unfinished.discard(stream)
            _stop(reason, reply, is_short=reason.value not in ("STOP", 1))
        elif reply.is_stream:
            reply.unfinished.add(stream)


def _parts(node: Node, reply: Reply) -> None:
    for part in node.get("parts").items():
        _part(part, reply)


def _part(node: Node, reply: Reply) -> None:
    function = node.get("functionCall", "function_call")
    if function.value is None or node.get("thought").value is True:
        return
    call = reply.add(function.get("name"), function.get(*_ARGUMENTS))
    if function.get("partialArgs", "partial_args", "willContinue", "will_continue").value:
        message = "hangyeol cannot read arguments that are streamed as partialArgs"
        call.fault = Fault("syntax", "", message, function.offset())


# MCP


def _mcp(node: Node, reply: Reply) -> None:
    reply.add(node.get("params").get("name"), node.get("params").get("arguments"))


_RESPONSE_CALLS = ("function_call", "custom_tool_call")
_BLOCKS = ("tool_use", "incomplete_tool_use", *_RESPONSE_CALLS)
_OWN_TOOLS = ("server_tool_use", "mcp_tool_use", "mcp_call", "mcp_approval_request")

# How to know each form, and its reader. The first that fits is taken.
FORMS: "tuple[tuple[Callable[[Node], bool], Callable[[Node, Reply], None]], ...]" = (
    (lambda n: n.word("type").startswith("response."), _response_event),
    (lambda n: n.word("type").startswith(("message_", "content_block_")), _anthropic_event),
    (lambda n: n.word("type") in _BLOCKS + _OWN_TOOLS, _item),
    (lambda n: n.word("method") == "tools/call", _mcp),
    (lambda n: isinstance(n.get("output").value, list), _response),
    (lambda n: n.word("type") == "error" or n.has("error"), _error),
    (lambda n: n.has("choices"), _choices),
    (lambda n: n.has("candidates"), _gemini),
    (lambda n: n.has("parts"), _parts),
    (lambda n: isinstance(n.get("message").value, dict), _ollama),
    (lambda n: n.has("role", "tool_calls", "stop_reason"), _message),
    (lambda n: n.has("functionCall", "function_call"), _part),
    (lambda n: n.get("function", "custom").has(*_ARGUMENTS) and not _defines(n), _tool_call),
    (_is_plain_call, plain_call),
    (lambda n: n.has("content"), _message),
)


def _defines(node: Node) -> bool:
    return node.get("function").has("description")
