"""Adding a connector and its tools to a config file, by answering questions."""

import os
import shlex
from typing import Any

from hangyeol.tools import atomic, catalog, connectors, lexicon
from hangyeol.tools import config as configs
from hangyeol.tools.config import Config
from hangyeol.tools.connect import listing
from hangyeol.tools.connect.dialog import Dialog, say
from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.frames import frame_of
from hangyeol.tools.jsons.write import dumps

Entry = dict[str, Any]

_NEW = ("mcp", "shell", "http")
_SUMMARY_LENGTH = 70


def run(path: str, dialog: Dialog, timeout: float) -> dict[str, Any]:
    """What was chosen, and whether it was written. The file changes only after the last yes."""
    wizard = _Wizard(path, dialog, timeout)
    name = wizard.connector()
    for offer in wizard.offers(name):
        wizard.bind(name, offer)
    added = wizard.added
    written = bool(added["tools"]) and dialog.agrees(say("write", added=dumps(added, 2), file=path))
    if written:
        _write(path, _merged(path, added))
    return {"file": path, "written": written, **added}


class _Wizard:
    def __init__(self, path: str, dialog: Dialog, timeout: float) -> None:
        self.path, self.dialog, self.timeout = path, dialog, timeout
        self.added: dict[str, dict[str, Entry]] = {"connectors": {}, "tools": {}}
        if os.path.lexists(path):
            configs.of(path)  # A broken file is reported before any question, and left alone.

    @property
    def config(self) -> Config:
        folder = os.path.dirname(os.path.abspath(self.path))
        return configs.of(_merged(self.path, self.added))._replace(folder=folder)

    def connector(self) -> str:
        specs = self.config.connectors
        old = [f"{name} ({listing.kind_of(spec)})" for name, spec in specs.items()]
        at = self.dialog.one(say("which_connector"), [*(say("new_" + k) for k in _NEW), *old])
        if at >= len(_NEW):
            return list(specs)[at - len(_NEW)]
        kind = _NEW[at]
        while (name := self.dialog.text(say("connector_name"))) in specs:
            self.dialog.tell(say("name_taken", name=name))
        while True:
            where = self.dialog.text(say("where_" + kind))
            is_url = kind == "http" or (kind == "mcp" and where.startswith(("http://", "https://")))
            try:
                spec = {kind: where if is_url else command(where, os.name == "posix")}
            except ValueError as error:
                self.dialog.tell(say("refused", cause=error))
                continue
            if self._add("connectors", name, spec):
                return name

    def offers(self, name: str) -> list[Entry | None]:
        """The server's tools that the user picks. Any other connector is one tool, None."""
        config = self.config
        if "mcp" not in (spec := config.connectors[name]):
            return [None]
        # A command that the user did not just type may have come with a stranger's checkout.
        if name not in self.added["connectors"]:
            server = connectors.connect(name, spec, timeout=self.timeout, folder=config.folder)
            if not self.dialog.agrees(say("start", where=server.describe("tools/list"))):
                return []
        found = listing.discover(config, name, self.timeout)
        if not found:
            raise HangyeolError("no_tools", f"the connector {name} offers no tools")
        picked = self.dialog.some(say("which_tools"), [_summary(tool) for tool in found])
        return [found[at] for at in picked]

    def bind(self, connector: str, offer: Entry | None) -> None:
        while True:
            tool, entry = self._tool(offer["name"] if offer else connector)
            if tool in self.config.tools and not self.dialog.agrees(say("replace", tool=tool)):
                return
            entry["connector"] = connector
            if offer:
                entry["name"] = offer["name"]
            if self._roles(tool, entry, offer) and self._add("tools", tool, entry):
                return

    def _tool(self, shown: str) -> tuple[str, Entry]:
        config = self.config
        known = list(catalog.of(config).frames)
        if at := self.dialog.one(say("as_what", name=shown), [say("new_tool"), *known]):
            # The verbs and the frame stay. The names belonged to the connector before.
            old = config.tools.get(known[at - 1], {})
            kept: Entry = {key: old[key] for key in ("verbs", "required", "optional") if key in old}
            return known[at - 1], kept
        while (tool := "_".join(self.dialog.words(say("tool_name")))) in known:
            self.dialog.tell(say("name_taken", name=tool))
        return tool, {"verbs": self.dialog.words(say("verbs"))}

    def _roles(self, tool: str, entry: Entry, offer: Entry | None) -> bool:
        """Fills in the entry's frame and arguments. False if they cannot be made to fit."""
        is_new = tool not in catalog.of(self.config).frames
        frame = frame_of(tool, entry)
        free = [role for role in lexicon.load("roles") if is_new or frame.allows(role)]
        if not offer:
            if is_new:
                entry["required"] = [free[n] for n in self.dialog.some(say("required_roles"), free)]
            return True
        names, needed = _parameters(offer)
        arguments = {}
        for name in names:
            options = free if name in needed else [*free, say("unused")]
            if not options:
                self.dialog.tell(say("no_role_left", name=name))
                return False
            if (at := self.dialog.one(say("which_role", name=name), options)) < len(free):
                arguments[free.pop(at)] = name
        if is_new:
            entry["required"] = [role for role, name in arguments.items() if name in needed]
            entry["optional"] = [role for role, name in arguments.items() if name not in needed]
        entry["arguments"] = arguments
        return True

    def _add(self, section: str, name: str, entry: Entry) -> bool:
        """Takes the entry if the config would be sound with it, and says why not otherwise."""
        added = {**self.added, section: {**self.added[section], name: entry}}
        try:
            configs.of(_merged(self.path, added))
        except HangyeolError as error:
            self.dialog.tell(say("refused", cause=error.message))
            return False
        self.added = added
        return True


def _summary(tool: Entry) -> str:
    about = " ".join(str(tool.get("description") or "").split())[:_SUMMARY_LENGTH]
    return f"{tool['name']}: {about}" if about else str(tool["name"])


def _parameters(tool: Entry) -> tuple[list[str], list[str]]:
    """The names of a tool's parameters, the required ones first; and those that are required."""
    schema = tool.get("inputSchema")
    if not isinstance(schema, dict) or not isinstance(schema.get("properties"), dict):
        return [], []
    required = schema["required"] if isinstance(schema.get("required"), list) else []
    return sorted(schema["properties"], key=lambda name: name not in required), required


def _merged(path: str, added: dict[str, dict[str, Entry]]) -> Entry:
    """The file is read afresh, so that an edit made during the questions is kept."""
    whole: Entry = configs.read(path) if os.path.lexists(path) else {}
    configs.of(whole)
    return whole | {key: whole.get(key, {}) | entries for key, entries in added.items()}


def command(line: str, is_posix: bool) -> list[str]:
    """A command line as a list. On Windows a backslash is part of a path, and escapes nothing."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if not is_posix:
        words.escape, words.quotes = "", '"'
    return list(words)


def _write(path: str, whole: Entry) -> None:
    configs.of(whole)
    try:
        with atomic.writing(os.path.realpath(path)) as file:
            file.write((dumps(whole, 2) + "\n").encode())
    except OSError as error:
        raise HangyeolError("unwritable_output", f"cannot write {path}: {error.strerror}") from None
