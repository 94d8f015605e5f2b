"""A call's arguments as one value, from JSON, from pieces of its text, or from XML."""

from hangyeol.tools.jsons.read import pointer, read
from hangyeol.tools.jsons.write import dumps
from hangyeol.tools.lint.calls.located import Node, Text, joined
from hangyeol.tools.lint.calls.reply import Call, Reply
from hangyeol.tools.lint.check import Fault

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hangyeol.tools.jsons.schema import Schema

# Qwen's template prints scalars as Python does.
_PYTHON = {"True": "true", "False": "false", "None": "null"}


class Arguments:
    """`nodes` are the JSON that `value` was made of, by their paths in it."""

    def __init__(self, call: Call, schema: "Schema | None", reply: Reply) -> None:
        self.value: object = {}
        self.nodes: dict[str, Node] = {}
        self.faults: list[Fault] = []
        self.is_read = True
        self.source = call.source
        self._call = call
        self._members: dict[str, tuple[Text, Text]] = {}
        text = joined(call.pieces) if call.pieces else Text("")
        if call.fault:
            self.faults, self.is_read = [call.fault], False
        elif call.members:
            self._from_members(schema, reply)
        elif call.is_free_text:
            self.value = text.chars
        elif text.chars.strip():
            self._from_text(text, reply)
        elif call.value:
            self.value, self.nodes[""] = call.value.value, call.value

    def offset(self, path: str, key: bool) -> int:
        if "" in self.nodes:
            return self.nodes[""].offset(path, key)
        first = "/".join(path.split("/", 2)[:2])
        if first not in self._members:
            return self._call.place()
        if first in self.nodes and path != first:
            return self.nodes[first].offset(path[len(first) :], key)
        return self._members[first][0 if key else 1].origin(0)

    def _from_text(self, text: Text, reply: Reply) -> None:
        node = reply.read(text)
        if node.document.has_value:
            self.value, self.nodes[""] = node.value, node
            return
        self.is_read, self.source = False, text.chars
        [found] = node.document.faults
        code, message = found.code, found.message
        if code == "truncated":
            if reply.is_cut:
                return
            code, message = "syntax", "the arguments end before their JSON is closed"
        fault = Fault(code, "/arguments", message, text.origin(found.offset))
        fault.within = (text.chars, found.offset)
        self.faults.append(fault)

    def _from_members(self, schema: "Schema | None", reply: Reply) -> None:
        value: dict[str, object] = {}
        for name, text in self._call.members:
            key = name.chars.strip()
            path = pointer([key])
            if key in value:
                message = f"duplicate key {dumps(key)}"
                fault = Fault("duplicate_key", "/arguments" + path, message, name.origin(0))
                self.faults.append(fault)
            self._members[path], value[key] = (name, text), text.chars
            literal = Text(_PYTHON.get(text.chars.strip(), text.chars), text.origin)
            if schema and _is_json(key, text.chars, literal.chars, schema, reply.repair):
                self.nodes[path] = reply.read(literal)
                value[key] = self.nodes[path].value
        self.value = value


def _is_json(key: str, raw: str, literal: str, schema: "Schema", repair: bool) -> bool:
    """XML writes 48058 and "48058" alike. The schema tells which, and unasked it is a string."""
    as_text = _misfit(key, raw, schema)
    if not as_text and _misfit(key, None, schema) and _misfit(key, 0, schema):
        return False  # A plain string, which may hold anything, need not be parsed.
    document = read(literal, repair=repair)
    if not document.has_value or isinstance(document.value, str):
        return False
    as_json = _misfit(key, document.value, schema)
    return as_json < as_text or (as_json == as_text < 2 and key in schema.keys)


def _misfit(key: str, value: object, schema: "Schema") -> int:
    """0 if the value suits the key, 2 if it is of the wrong type, and 1 for any other fault."""
    path, worst = pointer([key]), 0
    for violation in schema.errors({key: value}):
        while violation.cause:
            violation = violation.cause
        if violation.path:
            worst = max(worst, 2 if (violation.code, violation.path) == ("type", path) else 1)
    return worst
