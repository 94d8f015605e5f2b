"""Text that the rules passed over, but that may have been meant as the answer.

No rule tells a final answer under a fenced draft from a remark under a fenced answer, so the
choice stands and the reader is told.
"""

import re

from hangyeol.tools.jsons.candidates import Scan, Span

_MEMBER = r"""[{,]\s*+(?:["'“‘]([^"'“”‘’\n\\]*+)["'”’]|([\w$-]++))\s*+:"""


def first_rival(scan: Scan, taken: Span, keys: frozenset[str], *, is_array: bool) -> int | None:
    """Where the first such text starts. `keys` are those of the schema and of the JSON taken."""
    text = scan.text
    earlier = [span for span in scan.spans if span.end <= taken.start]
    if earlier and not text[earlier[-1].end : taken.start].strip():
        return earlier[-1].start  # A series, such as JSON Lines, of which one was checked.

    def later(spans: list[Span]) -> list[Span]:
        return [span for span in spans if span.start >= taken.end]

    def names(span: Span) -> set[str]:
        return {a or b for a, b in re.compile(_MEMBER).findall(text, span.start, span.end)}

    rivals = later(scan.blocks + scan.wrecks)
    rivals += [span for span in later(scan.spans) if names(span)]
    # Code has braces of its own, so there it takes a key.
    rivals += [span for span in later(scan.asides) if not keys.isdisjoint(names(span))]
    if is_array:
        rivals += [s for s in later(scan.spans + scan.asides) if text.startswith("[", s.start)]
    rivals += [span for span in scan.blocks if span.end <= taken.start]
    # With no key it is JSON only after a mark, as the arguments of a call that takes none.
    rivals += [s for s in earlier if names(s) or text.endswith((">", "]"), 0, s.start)]
    return min((span.start for span in rivals), default=None)
