"""The marks that models put around their reasoning."""

import re

_TAG = r"(?:\w{1,20}+:)?(?i:think(?:ing)?|thoughts?|reasoning|scratchpad|analysis|reflection)"
# An attribute needs its "=", since <reasoning goes here> is a placeholder.
OPENING = (
    rf"<(?P<tag>{_TAG})(?: \w++=[^<>\n]*+)?>|\[THINK\]|◁think▷"
    r"|<\|(?:begin_of_thought\||START_THINKING\|)>|<\|channel(?:\|>analysis|>thought)"
    r"|<\|(?:think|think_start|inner_prefix)\|>"
    r"|<\|im_start\|>assistant/think|(?<![^\ufeff])/think\n"
    # A server that strips gpt-oss's marks leaves their words, run into the text.
    r"""|(?<![^\ufeff])\s*+analysis(?![\sa-z_:=.,;'"/(-]|\Z)|assistantanalysis"""
)
CLOSING = (
    rf"</{_TAG}>|\[/THINK\]|◁/think▷"
    r"|<\|(?:end_of_thought\|>|END_THINKING\|>|channel\|>final)|<channel\|>"
    r"|<\|(?:/think|think_end|inner_suffix)\|>|</\|think\|>|<\|begin\|>assistant<\|content\|>"
    r"|assistant(?:final|commentary| (?=to=functions\.))|\[BEGIN FINAL RESPONSE\]"
)
_PAIRS = {"[THINK]": rf"\[/THINK\]|</{_TAG}>", "◁think▷": rf"◁/think▷|</{_TAG}>"}


def closing_of(text: str, opening: "re.Match[str]") -> "re.Match[str] | None":
    """A tag is closed only by its own name, as it may hold others."""
    ends = _PAIRS.get(opening[0], rf"{CLOSING}|<\|(?:im_)?end\|>")
    pattern = f"(?i)</{opening['tag']}>" if opening["tag"] else ends
    return re.compile(pattern).search(text, opening.end())
