"""What the readers of all forms fill in: the calls as they were written, and what is amiss."""

from hangyeol.tools.jsons.read import read
from hangyeol.tools.lint.calls.located import Node, Text
from hangyeol.tools.lint.check import Fault

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Call:
    """Its arguments come as one of `value`, `pieces` of JSON text, or XML `members`."""

    def __init__(self, name: str, place: "Callable[[], int]") -> None:
        self.name = name
        self.place = place  # of the name
        self.value: Node | None = None
        self.pieces: list[Text] = []
        self.members: list[tuple[Text, Text]] = []
        self.is_free_text = False  # OpenAI's custom tools take a text that is not JSON.
        self.rank = (0, 0)  # A stream may begin its calls out of their order.
        self.fault: Fault | None = None  # why it could not be read
        self.source = ""  # what was written, if so

    def take(self, arguments: Node) -> None:
        if isinstance(arguments.value, str):
            self.pieces.append(arguments.content())
        elif arguments.value is not None:
            self.value = arguments


class Reply:
    def __init__(self, text: str, repair: bool) -> None:
        self.text = Text(text)
        self.repair = repair
        self.calls: list[Call] = []
        self.faults: list[Fault] = []
        self.roots: list[Node] = []  # of documents with repairs or duplicate keys
        self.passed_over: int | None = None
        self.is_cut = False
        self.ends_in_reasoning = False
        self.is_stream = False
        self.streaming: dict[object, Call] = {}  # by the index that their pieces will name
        self.unfinished: set[object] = set()  # streams that have yet to say that they are over

    def add(self, name: Node, arguments: Node) -> Call:
        call = Call(name.value if isinstance(name.value, str) else "", name.offset)
        call.take(arguments)
        self.calls.append(call)
        return call

    def read(self, text: Text, start: int = 0, end: int | None = None) -> Node:
        document = read(text.chars, start, end, repair=self.repair)
        node = Node(document.value, document, text)
        if document.has_value and (document.faults or document.repairs):
            self.roots.append(node)
        return node

    def fail(self, code: str, message: str, offset: int) -> None:
        if code != "truncated" or not self.is_cut:
            self.faults.append(Fault(code, "", message, offset))
        self.is_cut |= code == "truncated"

    def cut(self, message: str) -> None:
        self.fail("truncated", message, len(self.text.chars.rstrip()))
