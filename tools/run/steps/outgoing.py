"""What a connector is given: which phrases are earlier results, which are files, which are text."""

import os
from collections.abc import Iterator

from hangyeol.tools import graph
from hangyeol.tools.asking import Ask
from hangyeol.tools.documents import Value
from hangyeol.tools.korean import words
from hangyeol.tools.korean.closed import case_of
from hangyeol.tools.korean.word import Word
from hangyeol.tools.parse import kinds
from hangyeol.tools.run import places
from hangyeol.tools.run.calls import Call, Source

Argument = Value | Source | list[str | Source]

# In any other role a file's name says where or how, and its content has no business leaving.
_CONTENT_ROLES = ("대상", "출발점", "동반주")


def arguments(call: Call) -> dict[str, Argument]:
    """The node's arguments, with a Source for each phrase that stands for some content."""
    found: dict[str, Argument] = {}
    for role, value in call.node["인자"].items():
        call.value(role)
        if isinstance(value, list):
            found[role] = [_meant(call, role, phrase) for phrase in value]
        else:
            found[role] = _meant(call, role, value) if isinstance(value, str) else value
    return found


def _meant(call: Call, role: str, phrase: str) -> str | Source:
    if graph.referent(phrase):
        return call.source(phrase)
    if (call.node["도구"], role) == ("작성", "대상"):
        return phrase  # It names what is yet to be written.
    within = _folder(call) if role == "대상" else ""
    if role not in _CONTENT_ROLES or within is None or _is_speech(call, phrase):
        return phrase
    if not _names_file(call, phrase, within):
        return phrase
    source = call.source(phrase, within)
    if call.is_known:
        source.get()  # A file that cannot be read must stop the plan, before anything is sent.
    return source


def _folder(call: Call) -> str | None:
    """The folder here that 대상 is in, "" for the root, or None if it is in something else."""
    origin = call.node["인자"].get("출발점")
    if origin is None:
        return ""
    if not isinstance(origin, str) or graph.referent(origin):
        return None
    path = call.context.sandbox.find(name := places.path_of(origin))
    return name if path and os.path.isdir(path) else None


def _names_file(call: Call, phrase: str, within: str) -> bool:
    """Whether the phrase has to be a file here. A bare noun is not, though a file has that stem."""
    said = _words(phrase)
    if any(kinds.of_word(word) >= {"literal", "file"} for word in said):
        # Of a quoted sentence that mentions a file, only the words are meant.
        if places.is_file_name(places.path_of(phrase)) or not any(_quotations(call, phrase)):
            return True
    name = os.path.join(within, places.path_of(phrase))
    folder, base = os.path.split(name)
    if folder != within and not any("store" in kinds.of_word(word) for word in said):
        return False  # a slash in running text or in an address
    sandbox = call.context.sandbox
    names = sandbox.names_in(folder)
    if base in names:
        return os.path.isfile(sandbox.find(name) or "")
    return base != phrase and any(os.path.splitext(each)[0] == base for each in names)


def _is_speech(call: Call, phrase: str) -> bool:
    """Whether the sentence gave the phrase as words to pass on. The graph itself does not say."""
    text = call.context.graph["발화"]
    said = _words(text)
    ends = [word for word in said if text[: word.stop].endswith(phrase) or word.lemma == phrase]
    spoken = [case_of(word) == "quote" or word.use == "reported" for word in ends]
    if len(set(spoken)) < 2:
        return any(spoken)
    verb = call.node["술어"]
    before = [
        is_so for word, is_so in zip(ends, spoken, strict=True) if word.end <= text.find(verb)
    ]
    if not before or text.count(verb) != 1:
        raise Ask("delegating.file_or_words", phrase=phrase)
    return before[-1]


def _quotations(call: Call, phrase: str) -> Iterator[Word]:
    said = _words(call.context.graph["발화"])
    return (word for word in said if word.kind == "quote" and word.lemma == phrase)


def _words(text: str) -> list[Word]:
    return words.read(words.clean(text))
