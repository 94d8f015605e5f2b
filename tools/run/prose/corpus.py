"""From files, folders and earlier results to documents."""

import os
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hangyeol.tools import graph, lexicon
from hangyeol.tools.asking import Ask
from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.korean import words
from hangyeol.tools.parse import material
from hangyeol.tools.run import places
from hangyeol.tools.run.calls import Call, Context, Source
from hangyeol.tools.run.prose import keywords
from hangyeol.tools.run.prose.wording import WORDS, headers, say
from hangyeol.tools.table import readers
from hangyeol.tools.table.tables import Notes, Table

_LONGEST_TITLE = 100
_LISTED = 100


class Document(NamedTuple):
    name: str
    text: str
    heading: str = ""  # a title that is not in the text

    @property
    def title(self) -> str:
        first = self.text.lstrip().partition("\n")[0]
        return self.heading or keywords.bare(first)[:_LONGEST_TITLE]


class Shelf:
    """Reads the text files of folders, and remembers which it had to pass over."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.skipped: list[str] = []

    @property
    def notes(self) -> Notes:
        if not self.skipped:
            return {}
        listed = ", ".join(self.skipped[:_LISTED] + ["..."] * (len(self.skipped) > _LISTED))
        return {"skipped_files": len(self.skipped), "skipped": listed}

    def walk(self, folder: str, *, tables: bool) -> Iterator[Document]:
        """The documents under a folder, by name. With `tables`, a CSV or JSON file is a text."""
        sandbox = self.context.sandbox
        parent = sandbox.find(folder) or ""
        for base in sandbox.names_in(folder):
            name = os.path.normpath(os.path.join(folder, base))
            try:
                path = sandbox.find(name) or ""
                if base.startswith("."):
                    self._skip(name, "hidden")
                elif path == sandbox.folder:  # or each run would find the results of the last
                    self._skip(name, "sandbox")
                elif os.path.isdir(path):
                    if words.clean(os.path.join(parent, base)) == words.clean(path):
                        yield from self.walk(name, tables=tables)
                    else:
                        self._skip(name, "linked_folder")
                elif not tables and readers.suffix(name) in readers.READERS:
                    self._skip(name, "table")
                else:
                    yield self.read(name)
            except HangyeolError as error:
                self._skip(name, error.code)
            except OSError:
                self._skip(name, "unreadable_file")

    def read(self, name: str) -> Document:
        path = self.context.sandbox.find(name)
        if not path or not os.path.isfile(path):
            raise HangyeolError("not_a_file", f"{name} is not a file")
        if readers.suffix(name) in lexicon.load("tables/formats")["not_text"]:
            raise HangyeolError("unsupported_format", f"{name} is not text")
        text = readers.read(readers.File(path, name, self.context.encoding.of(name)), as_text=True)
        if not isinstance(text, str) or "\0" in text:
            raise HangyeolError("unsupported_format", f"{name} is not text")
        return Document(name, words.clean(text))

    def _skip(self, name: str, reason: str) -> None:
        self.skipped.append(f"{name} ({reason})")


class Subject(NamedTuple):
    """What 대상 and 출발점 name together: a folder or some sources, and perhaps parts of them."""

    label: str
    sources: list[Source]
    parts: list[str]
    shelf: Shelf
    folder: Callable[[], list[Document]] | None = None

    def table(self) -> Table | None:
        """The subject, if it is one table of data and not a list of documents."""
        if len(self.sources) != 1:
            return None
        value = self.sources[0].get()
        if isinstance(value, str) or (isinstance(value, Table) and _lists_documents(value)):
            return None
        return self.sources[0].table()

    @property
    def is_one_text(self) -> bool:
        return len(self.sources) == 1 and isinstance(self.sources[0].get(), str)

    def documents(self) -> list[Document]:
        found = self.folder() if self.folder else []
        for source in self.sources:
            found += _documents(source, self.shelf)
        return [_sections(each, self.parts) for each in found] if self.parts else found


def subject(call: Call) -> Subject:
    wanted, origins, shelf = call.phrases("대상"), call.phrases("출발점"), Shelf(call.context)
    if text := _pasted(call):
        label = say("pasted")
        return _of_sources([Source(label, label, lambda: text)], wanted if origins else [], shelf)
    within = folder_named(origins[0], call.context) if len(origins) == 1 else None
    if origins and within is None:
        if any(map(graph.referent, wanted)):
            raise call.cannot_use("출발점")
        return _of_sources([call.source(each) for each in origins], wanted, shelf)
    if len(wanted) == 1:
        if whole := _of_folder(wanted[0], within, shelf):
            return whole
        name, part = _file_and_part(wanted[0])
        return _of_sources([call.source(name, within or "")], [part], shelf)
    return _of_sources([call.source(each, within or "") for each in wanted], [], shelf)


def _pasted(call: Call) -> str:
    """The graph's 자료, if that is what the step works on: 다음 글을 요약해줘: ..."""
    pasted = material.pasted(call.context.graph)
    said = material.filled_in(call.node, call.context.graph)["인자"]
    return pasted if said.get("출발점", said.get("대상")) == pasted else ""


def folder_named(phrase: str, context: Context) -> str | None:
    """The relative path of the folder that the phrase names, "" for the root, or None."""
    if graph.referent(phrase):
        return None
    name = places.path_of(phrase).rstrip(os.sep) or places.path_of(phrase)
    for spelling in (name, name.removesuffix(WORDS["plural"])):
        if (path := context.sandbox.find(spelling)) and os.path.isdir(path):
            return spelling
    return "" if phrase in WORDS["root"] else None


def folder_label(folder: str) -> str:
    return say("folder", name=folder) if folder else say("root")


def narrowing(phrase: str) -> list[str]:
    """The words of the phrase that say more than "the documents" or "the content"."""
    plain = (
        word.removesuffix(WORDS["of"]).removesuffix(WORDS["plural"]) for word in phrase.split()
    )
    return [
        word
        for word, lemma in zip(phrase.split(), plain, strict=True)
        if not places.is_everything(lemma) and lemma not in WORDS["whole"]
    ]


def _of_sources(sources: list[Source], parts: list[str], shelf: Shelf) -> Subject:
    parts = [" ".join(left) for left in map(narrowing, parts) if left]
    label = ", ".join(source.label for source in sources)
    if parts:
        label = lexicon.say("run", "part_of", source=label, part=", ".join(parts))
    return Subject(label, sources, parts, shelf)


def _of_folder(phrase: str, within: str | None, shelf: Shelf) -> Subject | None:
    """The subject, if the phrase means all of a folder's documents, or all with one suffix."""
    head, rest = places.split(phrase)
    folder = within
    if head and within is None:
        folder = "" if head in lexicon.load("run/files")["here"] else head
        if folder_named(folder, shelf.context) is None:
            raise HangyeolError("file_not_found", f"there is no folder {folder}")
    elif head:
        return None
    elif within is None and (folder := folder_named(phrase, shelf.context)) is not None:
        rest = ""
    left = [word.removesuffix(WORDS["plural"]).lower() for word in narrowing(rest)]
    kinds = [WORDS["suffixes"][word] for word in left if word in WORDS["suffixes"]]
    if folder is None or set(left) - {*WORDS["suffixes"], os.path.basename(folder).lower()}:
        return None

    def documents() -> list[Document]:
        found = shelf.walk(folder, tables=False)
        kept = [each for each in found if not kinds or readers.suffix(each.name) in kinds]
        if not kept:
            hint = f"skipped: {shelf.notes['skipped']}" if shelf.skipped else None
            raise HangyeolError("no_documents", f"{phrase} holds no such text files", hint)
        return kept

    return Subject(say("documents_of", folder=folder_label(folder)), [], [], shelf, documents)


def _file_and_part(phrase: str) -> tuple[str, str]:
    """ "a.txt's conclusion" as the file and the part."""
    pieces = phrase.split(" ")
    for at, piece in enumerate(pieces[:-1]):
        name = piece.removesuffix(WORDS["of"])
        if places.is_file_name(name) and not places.is_file_name(phrase):
            return " ".join([*pieces[:at], name]), " ".join(pieces[at + 1 :])
    return phrase, ""


def _lists_documents(table: Table) -> bool:
    """Whether the table is a search's result. It may have been filtered or sorted since."""
    shapes = headers("file", "title", "excerpt"), headers("link", "title", "abstract")
    return any(set(shape) <= set(table.columns) for shape in shapes)


def _documents(source: Source, shelf: Shelf) -> list[Document]:
    value = source.get()
    if isinstance(value, str):
        return [Document(source.label, words.clean(value))]
    if not isinstance(value, Table) or not _lists_documents(value):
        raise Ask("prose.not_a_text", source=source.label)
    file, link, title, abstract = headers("file", "link", "title", "abstract")
    if abstract in value.columns and link in value.columns:
        return list(map(Document, *map(value.texts, (link, abstract, title))))
    return [shelf.read(name) for name in value.texts(file)]


def _sections(document: Document, parts: list[str]) -> Document:
    """The document cut down to what stands under the headings that `parts` name."""
    lines = document.text.splitlines()
    marks = {at: line for at, line in enumerate(lines) if keywords.is_heading(line)}
    kept: list[str] = []
    for part in parts:
        name = "".join(word for word in part.split() if word not in WORDS["section_heads"]).lower()
        starts = [at for at, line in marks.items() if name in line.replace(" ", "").lower()]
        if len(starts) != 1:
            options = [keywords.bare(marks[at]) for at in starts or marks]
            raise Ask("prose.which_section", options[:_LISTED], source=document.name, part=part)
        depth = _depth(marks[starts[0]])
        ends = (at for at, line in marks.items() if at > starts[0] and _depth(line) <= depth)
        kept += lines[starts[0] + 1 : next(ends, None)]
    return Document(document.name, "\n".join(kept), document.title)


def _depth(heading: str) -> int:
    """A Markdown heading's level. A numbered line lies below any, and a bare line below that."""
    heading = heading.strip()
    return len(heading) - len(heading.lstrip("#")) or (7 if heading[0].isdigit() else 8)
