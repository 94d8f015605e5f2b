"""hangyeol: the deterministic layer on both sides of an LLM, for people who work in Korean.

This file holds the Python API, the table of commands, the argv scanner and the exit boundary.
Importing it loads no engine: each function imports what it needs when it is called.
"""

import atexit
import gc
import os
import sys

# The checkout is flat, so this module stands in for the package that an install has.
__path__ = [os.path.dirname(os.path.realpath(__file__))]
sys.modules.setdefault("hangyeol", sys.modules[__name__])

from hangyeol.tools.cli.table import Call, Command, Option
from hangyeol.tools.errors import HangyeolError, near_miss, out_of_memory
from hangyeol.tools.version import VERSION

__version__ = VERSION
__all__ = ["Graph", "HangyeolError", "LintReport", "Report", "lint", "parse", "run"]
__all__ += ["Clarification", "Values", "clarify", "values"]
__all__ += ["Replay", "Router", "Routing", "route"]
__all__ += ["의도그래프", "파싱", "파싱_json"]

_RESULT_TYPES = {
    "Clarification": "clarify.documents",
    "Graph": "documents",
    "LintReport": "lint.documents",
    "Replay": "route.documents",
    "Report": "run.report",
    "Router": "route.prepared",
    "Routing": "route.documents",
    "Values": "values.listing",
    "의도그래프": "korean_api",
}

TYPE_CHECKING = False  # Importing typing for this would slow every start.
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
    from datetime import date

    from hangyeol.tools.clarify.documents import Clarification
    from hangyeol.tools.config import Source
    from hangyeol.tools.documents import Graph
    from hangyeol.tools.korean_api import 의도그래프
    from hangyeol.tools.lint.documents import LintReport
    from hangyeol.tools.route.documents import Replay, Routing
    from hangyeol.tools.route.prepared import Router
    from hangyeol.tools.run.report import Report
    from hangyeol.tools.values.listing import Values
else:

    def __getattr__(name):
        if name not in _RESULT_TYPES:
            raise AttributeError(f"module 'hangyeol' has no attribute {name!r}")
        return getattr(__import__("hangyeol.tools." + _RESULT_TYPES[name], fromlist=[name]), name)


# The Python API


def parse(
    text: str,
    *,
    strict: bool = False,
    recover: bool = False,
    examples: int = 3,
    syntax: bool = False,
    timeout: float = 60.0,
    config: "Source" = None,
    kiwi: bool = False,
) -> "Graph":
    """The intent graph of a Korean request. With `strict`, any doubt raises `uncertain`.

    `recover` asks a model, shown `examples` examples, about the nodes that failed. `syntax` takes
    the heads of the syntax connector.
    Here and below, `config` is the path of a hangyeol.json, or its content. None is read unasked.
    With `kiwi`, Kiwi reads the words that the table leaves in doubt, in place of the word model.
    """
    from hangyeol.tools import config as configs
    from hangyeol.tools import given
    from hangyeol.tools.parse import assisted

    parser = assisted.parser(
        configs.of(config),
        recover=given.flag(recover, "recover"),
        examples=given.count(examples, "examples"),
        syntax=given.flag(syntax, "syntax"),
        timeout=given.seconds(timeout),
    )
    with given.kiwi(kiwi):
        graph = parser(given.utterance(text))
    if strict and graph["불확실성"]:
        doubts = "; ".join(f"{doubt['종류']} ({doubt['근거']})" for doubt in graph["불확실성"])
        hint = "parse without strict to read the graph and its doubts"
        raise HangyeolError("uncertain", f"the request is not clear: {doubts}", hint)
    return graph


def values(text: str, *, now: "str | date | None" = None) -> "Values":
    """The dates, times and amounts of any Korean text, in order.

    `now` is when it was said: a date, a datetime, or either in ISO 8601. The default is the clock.
    """
    from hangyeol.tools import given
    from hangyeol.tools.values import listing

    return listing.values(given.utterance(text), given.now(now))


def run(
    request: "str | Graph",
    *,
    root: str | os.PathLike[str] = ".",
    sandbox: str | os.PathLike[str] | None = None,
    dry_run: bool = False,
    yes: bool = False,
    encoding: "str | Mapping[str, str]" = {},  # noqa: B006 (it is only read)
    timeout: float = 30.0,
    approve: "Callable[[list[str]], bool] | None" = None,
    config: "Source" = None,
    now: "str | date | None" = None,
    sql: str | None = None,
    table: "str | Mapping[str, str] | None" = None,
    kiwi: bool = False,
) -> "Report":
    """Carry out a sentence, or a graph from `parse`. A failed step is a status, not an exception.

    Reads only under `root` and `sandbox`, and writes only under `sandbox`. A plan that needs
    approval runs with `yes`, or if `approve` returns true for its lines. `encoding` is that of
    every text file, or maps some files to theirs; the rest are in the config's, or UTF-8.
    `now` is when 지난달 and the like are counted from; by default it is the clock.
    With `sql`, which is "sqlite", "duckdb" or "spark", nothing is run and the output is a SELECT.
    `table` names the table of which the file is a sample, or maps some files to theirs.
    """
    from hangyeol.tools import config as configs
    from hangyeol.tools import given
    from hangyeol.tools.run import runner

    settings = configs.of(config)
    with given.kiwi(kiwi):
        return runner.run(
            given.utterance(request) if isinstance(request, str) else given.graph(request),
            root=given.folder(root, "root"),
            sandbox=None if sandbox is None else given.folder(sandbox, "sandbox"),
            dry_run=given.flag(dry_run, "dry_run"),
            yes=given.flag(yes, "yes"),
            encoding=given.encodings(encoding, settings.encoding),
            timeout=given.seconds(timeout),
            approve=approve,
            config=settings,
            now=given.now(now),
            sql=given.sql(sql, table),
        )


def route(
    text: str,
    tools: object,
    *,
    learn: "Iterable[object] | None" = None,
    now: "str | date | None" = None,
    context: "Sequence[object] | None" = None,
    kiwi: bool = False,
) -> "Routing":
    """Turn a request into a call of one of `tools`, ask for what it lacks, or pass it on.

    `tools` is a list of OpenAI's, Anthropic's, Gemini's or MCP's definitions, `learn` holds past
    calls, and `context` the messages before `text`. A `Router` reads the first two only once.
    """
    from hangyeol.tools import given
    from hangyeol.tools.route import prepared

    with given.kiwi(kiwi):
        return prepared.answer(prepared.engine(tools, prepared.entries(learn)), text, now, context)


def clarify(
    request: "str | dict[str, object] | Sequence[object] | None" = None,
    *,
    messages: "Sequence[object] | None" = None,
    context: "Sequence[object] | None" = None,
    documents: "Sequence[object] | None" = None,
    answers: "Sequence[object] | None" = None,
    llm: bool = False,
    timeout: float = 60.0,
    config: "Source" = None,
    kiwi: bool = False,
) -> "Clarification":
    """Decide whether a request can proceed. `request` is its text, or the whole input object.

    A list of messages, in its place or as `messages`, holds the request and its context.
    """
    from hangyeol.tools import catalog, connectors, given
    from hangyeol.tools import config as configs
    from hangyeol.tools.clarify import pipeline

    whole: dict[str, object] = dict(request) if isinstance(request, dict) else {}
    if not isinstance(request, dict | None):
        whole["messages" if isinstance(request, list | tuple) else "request"] = request
    parts = {"messages": messages, "context": context, "documents": documents, "answers": answers}
    whole |= {
        key: list(part) if isinstance(part, tuple) else part for key, part in parts.items() if part
    }
    settings = configs.of(config)
    model = connectors.model(settings, given.seconds(timeout)) if given.flag(llm, "llm") else None
    with given.kiwi(kiwi):
        return pipeline.clarify(whole, catalog.of(settings), model)


def lint(
    text: str,
    *,
    schema: object = None,
    shape: object = None,
    tools: object = None,
    formats: bool = False,
    repair: bool = False,
    whole: bool = False,
    lang: str = "ko",
) -> "LintReport":
    """Find the JSON in a model's reply and check it. A bad reply is a result, not an exception.

    `schema` is a JSON Schema, a tool definition or "graph". `shape` is the short form.
    With `tools`, a list as for `route`, every tool call in the text is checked against its tool.
    `formats` asserts the schema's `format` too.
    """
    from hangyeol.tools import given
    from hangyeol.tools.lint import check

    return check.lint(
        given.reply(text),
        schema=schema,
        shape=shape,
        tools=tools,
        formats=given.flag(formats, "formats"),
        repair=given.flag(repair, "repair"),
        whole=given.flag(whole, "whole"),
        lang=lang,
    )


def 파싱(
    발화: str,
    엄격: bool = False,
    의존파서사용: bool = True,
    llm복원사용: bool = False,
    예시수: int = 3,
    *,
    설정: "Source" = None,
) -> "의도그래프":
    """`parse`, with Korean names and a result that is read by attribute.

    `의존파서사용` has no effect without a syntax connector. `llm복원사용` needs a model, and
    `예시수` is the number of examples that the model is shown. `설정` is the config.
    """
    from hangyeol.tools import config as configs
    from hangyeol.tools import given
    from hangyeol.tools.korean_api import 의도그래프

    settings = configs.of(설정)
    graph = parse(
        발화,
        strict=엄격,
        recover=given.flag(llm복원사용, "llm복원사용"),
        examples=given.count(예시수, "예시수"),
        syntax=given.flag(의존파서사용, "의존파서사용") and settings.syntax is not None,
        config=settings,
    )
    return 의도그래프.of(graph)


def 파싱_json(발화: str, 들여쓰기: int | None = 2, 엄격: bool = False) -> str:
    """The graph as JSON text with Hangul unescaped; on one line if `들여쓰기` is None."""
    import json

    return json.dumps(parse(발화, strict=엄격), ensure_ascii=False, indent=들여쓰기)


# The table. A subcommand is a row here and a module tools/cli/NAME.py with main(call) -> status.

COMMON = (
    Option("--config", "your tools and connectors (default: ./hangyeol.json)", value="FILE"),
    Option("--kiwi", "have Kiwi read the doubtful words; it takes a second to load"),
    Option("--pretty", "indent the JSON", alias="--들여쓰기"),
    Option("--help", "show this help", alias="-h"),
    Option("--version", "show the version"),
)
RUN_SETTINGS = (
    Option("--root", "read only under this folder", value="DIR", default="."),
    Option(
        "--sandbox",
        "write only under this folder (default: ./한결_출력)",
        value="DIR",
        alias="--샌드박스",
    ),
    Option("--encoding", "of text files, or of one; repeatable", value="[FILE=]NAME"),
    Option("--timeout", "seconds for one outside call", value="S", default="30"),
)
CONNECTOR_TIMEOUT = Option("--timeout", "seconds for one connector call", value="S", default="60")
NOW = Option("--now", "when 내일 and 지난달 are counted from (default: the clock)", value="WHEN")
COMMANDS = (
    Command(
        "parse",
        "turn a Korean request into an intent graph",
        alias="파싱",
        operand="TEXT",
        example='"CSV로 논문을 찾아서 정리해줘"',
        options=(
            Option("--batch", "read one request a line, and print one graph a line"),
            Option("--strict", "exit 1 if the graph holds any doubt", alias="--엄격"),
            Option("--recover", "ask a model about the nodes that the rules failed on"),
            Option("--examples", "similar examples to show that model (default: 3)", value="N"),
            Option("--syntax", "let the syntax connector settle open attachments"),
            CONNECTOR_TIMEOUT,
            Option(
                "--format",
                "what to print",
                choices=("json", "text", "mermaid", "tool-calls", "values"),
            ),
            NOW,
        ),
    ),
    Command(
        "run",
        "carry out a Korean request, or a graph from parse, on your files",
        alias="실행",
        operand="TEXT",
        example='--dry-run "a.csv를 날짜순으로 정렬해서 b.json으로 저장해줘"',
        options=(
            Option("--graph", "run this graph from parse, in place of TEXT", value="FILE"),
            Option("--dry-run", "check and show the plan, and run nothing"),
            Option("--yes", "approve the plan, such as one that overwrites", alias="--예"),
            *RUN_SETTINGS,
            NOW,
            Option(
                "--format", "sql prints a SELECT, and runs nothing", choices=("json", "text", "sql")
            ),
            Option("--dialect", "of that SQL", choices=("sqlite", "duckdb", "spark")),
            Option(
                "--table", "the table that a file is a sample of; repeatable", value="[FILE=]NAME"
            ),
        ),
    ),
    Command(
        "route",
        "turn a Korean request into a call of one of your app's tools, or pass it on",
        alias="배정",
        operand="TEXT",
        example='--tools tools.json "엄마한테 5만원 보내줘"',
        options=(
            Option("--tools", "OpenAI's, Anthropic's, Gemini's or MCP's tool list", value="FILE"),
            Option("--learn", "past calls, which teach it your app's words", value="FILE"),
            Option("--replay", "count the past calls that it would have answered", value="FILE"),
            NOW,
            Option("--batch", "read one request or JSON object a line"),
            Option("--format", "tool-calls is OpenAI's message", choices=("json", "tool-calls")),
        ),
    ),
    Command(
        "clarify",
        "decide whether a request can proceed, or needs one short question",
        alias="확인",
        operand="TEXT",
        example='"아까 만든 표 다시 보여줘"',
        options=(
            Option("--batch", "read one request or JSON object a line"),
            Option("--llm", "add a model's analysis; the rules and guards still decide"),
            CONNECTOR_TIMEOUT,
        ),
    ),
    Command(
        "lint",
        "find the JSON in a model's reply, and check it",
        alias="검사",
        operand="FILE...",
        example="--schema tool.json reply.txt",
        options=(
            Option("--schema", "a JSON Schema, a tool definition, or graph", value="FILE"),
            Option("--shape", """a short schema: {"name": "str", "age?": "int"}""", value="JSON"),
            Option("--tools", "check every tool call against this tool list", value="FILE"),
            Option("--formats", "assert the schema's format too: date, email, uri and others"),
            Option("--repair", "mend what has only one reading, and list it"),
            Option("--write", "put the mended JSON back in the file, if it is ok"),
            Option("--whole", "allow no text around the JSON"),
            Option(
                "--print", "what to print", choices=("report", "value", "prompt", "sarif", "text")
            ),
            Option("--lang", "of the healing prompt", choices=("ko", "en")),
            Option("--batch", 'read one {"text": ...} a line, and print one result a line'),
            Option("--pointer", "where the text is in a --batch line", value="POINTER"),
        ),
    ),
    Command(
        "chat",
        "run one request a line, asking what is unclear and remembering the last result",
        alias="대화",
        operand="",
        example="--root ~/reports",
        options=(
            Option("--dry-run", "check and show each plan, and run nothing"),
            Option("--yes", "approve every plan", alias="--예"),
            *RUN_SETTINGS,
            NOW,
            Option("--format", "auto is text on a terminal", choices=("auto", "text", "json")),
        ),
    ),
    Command(
        "connect",
        "list the tools and their connectors, or add some to the config",
        alias="연결",
        operand="",
        example="--wizard",
        options=(
            Option("--list", "print each tool, its verbs, roles and connector", alias="--목록"),
            Option("--discover", "print an MCP server's tools", value="NAME", alias="--발견"),
            Option("--wizard", "ask by number, and write the config", alias="--마법사"),
            Option("--timeout", "seconds for a server to answer", value="S", default="30"),
        ),
    ),
    Command(
        "mcp",
        "serve parse, run, route, lint and clarify to an MCP client, on stdio",
        operand="",
        example="--root ~/reports --sandbox ~/reports/out --max-rows 200",
        options=(
            Option("--yes", "approve every plan that a client asks to run", alias="--예"),
            Option("--max-rows", "rows that run returns, unless a call gives max_rows", value="N"),
            *RUN_SETTINGS,
        ),
    ),
    Command(
        "completion",
        "print the script that makes Tab complete commands and options",
        operand="SHELL",
        choices=("bash", "zsh"),
        example="bash > hangyeol.bash",
        options=(),
    ),
)


# The scanner


def _scan(argv: list[str]) -> tuple[Command | None, Call]:
    """The command that `argv` names, if any, and its operands and options."""
    command = None
    call = Call()
    words = iter(argv)
    options_ended = False
    for word in words:
        if options_ended or word == "-" or not word.startswith("-"):
            if command:
                call.operands.append(word)
            else:
                command = _command(word)
                call.values |= {o.name: o.default for o in command.options if o.default}
        elif word == "--":
            options_ended = True
        else:
            _take_option(word, words, command, call)
    if command and call.operands and not command.operand:
        message = f"{command.name} takes only options, but got {call.operands[0]!r}"
        raise HangyeolError("too_many_arguments", message, f"see {command.name} --help")
    if command and len(call.operands) > 1 and not command.operand.endswith("..."):
        message = f"{command.name} takes one {command.operand}, but got {len(call.operands)}"
        raise HangyeolError("too_many_arguments", message, "put the whole sentence in quotes")
    return command, call


def _command(word: str) -> Command:
    known = {name: command for command in COMMANDS for name in command.names}
    if word in known:
        return known[word]
    hint = _did_you_mean(word, list(known)) or _list_commands()
    raise HangyeolError("unknown_command", f"unknown command {word!r}", hint)


def _take_option(word: str, rest: "Iterator[str]", command: Command | None, call: Call) -> None:
    name, equals, value = word.partition("=")
    option = _option(name, command)
    if not option.value:
        if equals:
            raise HangyeolError("unexpected_value", f"{name} takes no value")
        call.flags.add(option.name)
        return
    if not equals:
        value = next(rest, "")
    if not value or (not equals and value.startswith("--")):
        raise HangyeolError("missing_value", f"{name} needs a value", f"{name} {option.value}")
    if option.choices and value not in option.choices:
        message = f"{name} must be one of {', '.join(option.choices)}, not {value!r}"
        raise HangyeolError("invalid_value", message, _did_you_mean(value, list(option.choices)))
    call.values[option.name] = value
    call.repeated.setdefault(option.name, []).append(value)


def _option(name: str, command: Command | None) -> Option:
    options = COMMON + (command.options if command else ())
    known = {spelling: option for option in options for spelling in option.names}
    if name in known:
        return known[name]
    owners = [c.name for c in COMMANDS if any(name in option.names for option in c.options)]
    if owners:
        hint = f"{name} goes after the command {' or '.join(owners)}"
    else:
        hint = _did_you_mean(name, list(known)) or "see --help; put -- before a text like this"
    raise HangyeolError("unknown_option", f"unknown option {name!r}", hint)


def _did_you_mean(word: str, known: list[str]) -> str | None:
    # Dashes are left out of the comparison: they would make any two options look alike.
    bare = {name.lstrip("-"): name for name in known}
    match = near_miss(word.lstrip("-").lower(), list(bare))
    return match and f"did you mean {bare[match]}?"


def _list_commands() -> str:
    return f"the commands are {', '.join(command.name for command in COMMANDS)}; see --help"


# The exit boundary

_YOUNG_OBJECTS = 200_000  # more than a small run makes


def _dispatch(argv: list[str]) -> int:
    from hangyeol.tools.cli import streams

    command, call = _scan([streams.argument(word) for word in argv])
    if "--help" in call.flags:
        from hangyeol.tools.cli import usage

        page = usage.of_command(command, COMMON) if command else usage.overview(COMMANDS, COMMON)
        streams.write(page)
        return 0
    if "--version" in call.flags:
        streams.write(f"hangyeol {__version__}")
        return 0
    if not argv and streams.is_terminal(sys.stdin) and streams.is_terminal(sys.stdout):
        command, call = _scan(["chat"])
    if not command:
        raise HangyeolError("missing_command", "no command was given", _list_commands())
    if command.name == "completion":  # Like the help, it is made from the table itself.
        from hangyeol.tools.cli import completion

        streams.write(completion.script(call, COMMANDS, COMMON))
        return 0
    # The grammar and the lexicon are never garbage, and searching them took a tenth of a call.
    usual = gc.get_threshold()
    gc.set_threshold(_YOUNG_OBJECTS)
    atexit.register(gc.freeze)  # Python would search them again as it exits.
    try:
        return _carry_out(command, call)
    finally:
        gc.set_threshold(*usual)


def _carry_out(command: Command, call: Call) -> int:
    module = __import__("hangyeol.tools.cli." + command.name, fromlist=["main"])
    if "--kiwi" not in call.flags:
        return int(module.main(call))
    from hangyeol.tools.preference import Kiwi

    with Kiwi(True):
        return int(module.main(call))


def main(argv: list[str] | None = None) -> int:
    """Run the command and return its exit status. Only here do exceptions become statuses."""
    try:
        return _dispatch(sys.argv[1:] if argv is None else argv)
    except BrokenPipeError:
        return 0
    except HangyeolError as error:
        status, failure = 2, error
    except MemoryError:
        status, failure = 2, out_of_memory()
    except KeyboardInterrupt:
        status, failure = 130, HangyeolError("interrupted", "interrupted")
    except Exception as bug:
        hint = "this is a bug in hangyeol; please report it with the input that caused it"
        status, failure = 70, HangyeolError("internal_error", f"{type(bug).__name__}: {bug}", hint)

    from hangyeol.tools.cli import streams

    streams.tell(streams.as_json(failure.document()))
    return status


if __name__ == "__main__":
    sys.exit(main())
