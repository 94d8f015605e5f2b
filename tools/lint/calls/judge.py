"""From a text to its calls, and from each call to its faults."""

from hangyeol.tools.errors import near_miss
from hangyeol.tools.jsons.read import Repair
from hangyeol.tools.jsons.write import dumps
from hangyeol.tools.lint.calls import events, providers
from hangyeol.tools.lint.calls.arguments import Arguments
from hangyeol.tools.lint.calls.reply import Call, Reply
from hangyeol.tools.lint.check import Fault

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hangyeol.tools.lint.calls.located import Node
    from hangyeol.tools.lint.calls.toolset import Tools


class Judged:
    """`value` is None unless there are calls and all of them are there to be read."""

    def __init__(self, text: str, tools: "Tools", *, repair: bool, whole: bool) -> None:
        reply = _read(text, repair, whole)
        if reply.unfinished:
            reply.cut("the stream ends before its last event")
        self.calls = sorted(reply.calls, key=lambda call: call.rank)
        self.arguments = [Arguments(call, tools.get(call.name), reply) for call in self.calls]
        self.passed_over = reply.passed_over
        self.faults = list(reply.faults)
        self.repairs: list[Repair] = []
        for index, call in enumerate(self.calls):
            for fault in _faults(call, self.arguments[index], tools):
                self.faults.append(_of_call(fault, index))
        self._note_slips(reply.roots)
        is_whole = not reply.faults and all(each.is_read for each in self.arguments)
        if not self.calls and (is_whole or reply.ends_in_reasoning):
            self.faults.append(Fault("no_call", "", "no tool call was found", 0))
        self.faults.sort(key=lambda fault: fault.offset)
        pairs = zip(self.calls, self.arguments, strict=True)
        value = [{"name": call.name, "arguments": each.value} for call, each in pairs]
        self.value = value if value and is_whole else None

    def _note_slips(self, roots: "list[Node]") -> None:
        """Repairs and duplicate keys, which belong to a document and may lie in any call of it."""
        owners = {
            (node.document, node.path): (index, path)
            for index, each in enumerate(self.arguments if roots else ())
            for path, node in each.nodes.items()
        }
        for root in roots:
            origin = root.text.origin
            self.repairs += [
                Repair(each.code, each.message, origin(each.offset))
                for each in root.document.repairs
            ]
            for found in root.document.faults:
                fault = Fault(found.code, "", found.message, origin(found.offset))
                above = found.path
                while above:
                    above = above.rpartition("/")[0]
                    if owner := owners.get((root.document, above)):
                        fault.path = f"/arguments{owner[1]}{found.path[len(above) :]}"
                        fault = _of_call(fault, owner[0])
                        break
                self.faults.append(fault)
        self.repairs.sort(key=lambda each: each.offset)


def _read(text: str, repair: bool, whole: bool) -> Reply:
    reply = Reply(text, repair)
    if not whole and events.is_stream(text):
        events.read(reply)
        return reply
    node = reply.read(reply.text)
    if node.document.has_value:
        providers.take(node, reply)
    elif whole:
        [fault] = node.document.faults
        reply.fail(fault.code, fault.message, fault.offset)
    else:
        from hangyeol.tools.lint.calls.marks import Scan  # A body does not pay for its patterns.

        return Scan(text, repair).reply()
    return reply


def _faults(call: Call, arguments: Arguments, tools: "Tools") -> list[Fault]:
    """With paths from the call down."""
    faults = list(arguments.faults)
    if call.name not in tools and not call.fault:
        message = f"there is no tool {dumps(call.name)}" if call.name else "the call has no name"
        if meant := near_miss(call.name, list(tools)):
            message += f"; did you mean {dumps(meant)}?"
        faults.append(Fault("unknown_tool", "/name", message, call.place()))
    if arguments.is_read and (schema := tools.get(call.name)):
        faults += [
            Fault(v.code, "/arguments" + v.path, v.message, arguments.offset(v.path, v.on_key), v)
            for v in schema.errors(arguments.value)
        ]
    return faults


def _of_call(fault: Fault, index: int) -> Fault:
    fault.path, fault.call = f"/{index}{fault.path}", index
    return fault
