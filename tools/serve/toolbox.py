"""What the server's tools do. Each loads its engine when it is first called."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from hangyeol.tools import catalog, given
from hangyeol.tools.config import Config
from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.jsons import schema, validate
from hangyeol.tools.serve import definitions

if TYPE_CHECKING:
    from hangyeol.tools.documents import Graph
    from hangyeol.tools.route.prepared import Engines

Document = Mapping[str, object]


def _cut(report: Document, limit: float) -> Document:
    """A run's or a step's report with at most `limit` rows. JSON may spell an integer 5.0."""
    rows = report.get("output")
    if not isinstance(rows, list) or len(rows) <= limit:
        return report
    shown = int(limit)
    return {**report, "output": rows[:shown], "cut": {"rows": len(rows), "shown": shown}}


class Toolbox:
    """Holds what the starter of the server chose. A call can change only `max_rows`."""

    def __init__(
        self,
        config: Config,
        *,
        root: str,
        sandbox: str | None,
        yes: bool,
        encoding: given.Encodings,
        timeout: float,
        max_rows: int | None = None,
    ) -> None:
        self._config = config
        self._catalog = catalog.of(config)
        self._root = root
        self._sandbox = sandbox
        self._yes = yes
        self._encoding = encoding
        self._timeout = timeout
        self._max_rows = max_rows
        self._engines: Engines | None = None

    def call(self, name: str, arguments: Any) -> Document:
        accepted = schema.compile(definitions.tools()[name]["inputSchema"])
        validate.require(accepted, arguments, "invalid_input", f"the arguments of {name}")
        document: Document = getattr(self, name)(**arguments)
        return document

    def parse(self, text: str) -> "Graph":
        from hangyeol.tools.parse import pipeline

        return pipeline.parse(given.utterance(text), self._catalog)

    def run(
        self,
        text: str | None = None,
        graph: object = None,
        dry_run: bool = False,
        max_rows: float | None = None,
    ) -> Document:
        from hangyeol.tools.run import runner

        if (text is None) == (graph is None):
            raise HangyeolError("invalid_input", "run takes either text or graph")
        report = runner.run(
            given.graph(graph) if text is None else given.utterance(text),
            root=self._root,
            sandbox=self._sandbox,
            dry_run=dry_run,
            yes=self._yes,
            encoding=self._encoding,
            timeout=self._timeout,
            config=self._config,
        )
        limit = self._max_rows if max_rows is None else max_rows
        if limit is None:
            return report
        return {**_cut(report, limit), "steps": [_cut(step, limit) for step in report["steps"]]}

    def route(
        self,
        text: str,
        tools: object,
        learn: object = None,
        now: object = None,
        context: object = None,
    ) -> Document:
        from hangyeol.tools.route import prepared

        self._engines = self._engines or prepared.Engines()
        return prepared.answer(self._engines.of(tools, learn), text, now, context)

    def lint(self, text: str, **how: Any) -> Document:
        from hangyeol.tools.lint import check

        return check.lint(given.reply(text), **how)

    def analyze_prompt(self, **whole: object) -> Document:
        from hangyeol.tools.clarify import pipeline

        return pipeline.clarify(whole, self._catalog)
