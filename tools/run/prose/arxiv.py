"""One query to arXiv's API, as https://info.arxiv.org/help/api/user-manual.html describes it."""

import threading
import time
from urllib.parse import urlencode
from xml.etree import ElementTree

from hangyeol.tools.connectors import web
from hangyeol.tools.connectors.limits import Deadline
from hangyeol.tools.errors import HangyeolError

ENDPOINT = "https://export.arxiv.org/api/query"
MOST = 2000  # results of one call
PAUSE = 3.0  # seconds between two requests, one at a time, as arXiv's terms of use ask

_ATOM = "{http://www.w3.org/2005/Atom}"
_turn = threading.Lock()
_ended = float("-inf")  # when the last request did


def search(groups: list[list[str]], count: int, newest: bool, timeout: float) -> list[list[str]]:
    """The title, authors, day, link and abstract of papers that hold a term of each group."""
    parameters = {
        "search_query": " AND ".join(map(_any_of, groups)),
        "max_results": count,
        "sortBy": "submittedDate" if newest else "relevance",
        "sortOrder": "descending",
    }
    status, body = _fetch(f"{ENDPOINT}?{urlencode(parameters)}", timeout)
    try:
        feed = ElementTree.fromstring(body)
    except (ElementTree.ParseError, LookupError, ValueError):
        feed = None
    entries = [] if feed is None else feed.findall(_ATOM + "entry")
    for entry in entries[:1]:  # An error comes as a feed with one entry, whatever the status.
        if "/api/errors" in _field(entry, "id"):
            raise HangyeolError("bad_reply", f"arXiv refused the query: {_field(entry, 'summary')}")
    if status != 200:
        raise HangyeolError("network_error", f"arXiv: answered HTTP {status}")
    if feed is None or feed.tag != _ATOM + "feed":
        raise HangyeolError("bad_reply", "arXiv's reply is not an Atom feed")
    return [_paper(entry) for entry in entries[:count]]


def _any_of(terms: list[str]) -> str:
    # In quotes, a term cannot be taken for an operator or a field.
    fields = ['all:"{}"'.format(term.replace('"', " ").replace("\\", " ")) for term in terms]
    return fields[0] if len(fields) == 1 else f"({' OR '.join(fields)})"


def _paper(entry: ElementTree.Element) -> list[str]:
    authors = ", ".join(_field(author, "name") for author in entry.findall(_ATOM + "author"))
    day = _field(entry, "published").partition("T")[0]
    return [_field(entry, "title"), authors, day, _field(entry, "id"), _field(entry, "summary")]


def _field(element: ElementTree.Element, name: str) -> str:
    return " ".join(element.findtext(_ATOM + name, "").split())


def _fetch(url: str, timeout: float) -> tuple[int, bytes]:
    global _ended
    with _turn:
        time.sleep(max(0, _ended + PAUSE - time.monotonic()))
        try:
            with web.request("GET", url, None, {}, Deadline(timeout)) as reply:
                return reply.status, reply.read()
        except HangyeolError as error:
            raise HangyeolError(error.code, f"arXiv: {error.message}", error.hint) from None
        finally:
            _ended = time.monotonic()
