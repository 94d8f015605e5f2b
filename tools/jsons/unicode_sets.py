"""The characters that `\\p{...}` names in a pattern."""

from __future__ import annotations

import unicodedata
from functools import cache
from itertools import groupby

from hangyeol.tools.jsons.pattern_tree import LAST, Unsupported, read_ranges

_LONG_NAMES = dict(
    pair.split("=")
    for pair in """Letter=L Cased_Letter=LC Uppercase_Letter=Lu Lowercase_Letter=Ll
    Titlecase_Letter=Lt Modifier_Letter=Lm Other_Letter=Lo Mark=M Combining_Mark=M
    Nonspacing_Mark=Mn Spacing_Mark=Mc Enclosing_Mark=Me Number=N Decimal_Number=Nd digit=Nd
    Letter_Number=Nl Other_Number=No Punctuation=P punct=P Connector_Punctuation=Pc
    Dash_Punctuation=Pd Open_Punctuation=Ps Close_Punctuation=Pe Initial_Punctuation=Pi
    Final_Punctuation=Pf Other_Punctuation=Po Symbol=S Math_Symbol=Sm Currency_Symbol=Sc
    Modifier_Symbol=Sk Other_Symbol=So Separator=Z Space_Separator=Zs Line_Separator=Zl
    Paragraph_Separator=Zp Other=C Control=Cc cntrl=Cc Format=Cf Surrogate=Cs Private_Use=Co
    Unassigned=Cn Hang=Hangul Hani=Han Hira=Hiragana Kana=Katakana Latn=Latin Grek=Greek
    Cyrl=Cyrillic""".split()
)
# unicodedata knows neither scripts nor these properties. The ranges are those of Unicode 14.
_SCRIPTS = {
    "Hangul": "1100-11FF 302E-302F 3131-318E 3200-321E 3260-327E A960-A97C AC00-D7A3 D7B0-D7C6 "
    "D7CB-D7FB FFA0-FFBE FFC2-FFC7 FFCA-FFCF FFD2-FFD7 FFDA-FFDC",
    "Han": "2E80-2E99 2E9B-2EF3 2F00-2FD5 3005 3007 3021-3029 3038-303B 3400-4DBF 4E00-9FFF "
    "F900-FA6D FA70-FAD9 16FE2-16FE3 16FF0-16FF1 20000-2A6DF 2A700-2B738 2B740-2B81D "
    "2B820-2CEA1 2CEB0-2EBE0 2F800-2FA1D 30000-3134A",
    "Hiragana": "3041-3096 309D-309F 1B001-1B11F 1B150-1B152 1F200",
    "Katakana": "30A1-30FA 30FD-30FF 31F0-31FF 32D0-32FE 3300-3357 FF66-FF6F FF71-FF9D "
    "1AFF0-1AFF3 1AFF5-1AFFB 1AFFD-1AFFE 1B000 1B120-1B122 1B164-1B167",
    "Latin": "41-5A 61-7A AA BA C0-D6 D8-F6 F8-2B8 2E0-2E4 1D00-1D25 1D2C-1D5C 1D62-1D65 "
    "1D6B-1D77 1D79-1DBE 1E00-1EFF 2071 207F 2090-209C 212A-212B 2132 214E 2160-2188 "
    "2C60-2C7F A722-A787 A78B-A7CA A7D0-A7D1 A7D3 A7D5-A7D9 A7F2-A7FF AB30-AB5A "
    "AB5C-AB64 AB66-AB69 FB00-FB06 FF21-FF3A FF41-FF5A 10780-10785 10787-107B0 "
    "107B2-107BA 1DF00-1DF1E",
    "Greek": "370-373 375-377 37A-37D 37F 384 386 388-38A 38C 38E-3A1 3A3-3E1 3F0-3FF "
    "1D26-1D2A 1D5D-1D61 1D66-1D6A 1DBF 1F00-1F15 1F18-1F1D 1F20-1F45 1F48-1F4D "
    "1F50-1F57 1F59 1F5B 1F5D 1F5F-1F7D 1F80-1FB4 1FB6-1FC4 1FC6-1FD3 1FD6-1FDB "
    "1FDD-1FEF 1FF2-1FF4 1FF6-1FFE 2126 AB65 10140-1018E 101A0 1D200-1D245",
    "Cyrillic": "400-484 487-52F 1C80-1C88 1D2B 1D78 2DE0-2DFF A640-A69F FE2E-FE2F",
}
_BINARY = {
    "Any": f"0-{LAST:X}",
    "ASCII": "0-7F",
    "ASCII_Hex_Digit": "30-39 41-46 61-66",
    "White_Space": "9-D 20 85 A0 1680 2000-200A 2028-2029 202F 205F 3000",
}
# What is Alphabetic without being a letter or a letter number: mostly vowel signs.
_OTHER_ALPHABETIC = """
345 5B0-5BD 5BF 5C1-5C2 5C4-5C5 5C7 610-61A 64B-657 659-65F 670 6D6-6DC 6E1-6E4 6E7-6E8 6ED 711
730-73F 7A6-7B0 816-817 81B-823 825-827 829-82C 8D4-8DF 8E3-8E9 8F0-903 93A-93B 93E-94C 94E-94F
955-957 962-963 981-983 9BE-9C4 9C7-9C8 9CB-9CC 9D7 9E2-9E3 A01-A03 A3E-A42 A47-A48 A4B-A4C A51
A70-A71 A75 A81-A83 ABE-AC5 AC7-AC9 ACB-ACC AE2-AE3 AFA-AFC B01-B03 B3E-B44 B47-B48 B4B-B4C B56-B57
B62-B63 B82 BBE-BC2 BC6-BC8 BCA-BCC BD7 C00-C03 C3E-C44 C46-C48 C4A-C4C C55-C56 C62-C63 C81-C83
CBE-CC4 CC6-CC8 CCA-CCC CD5-CD6 CE2-CE3 D00-D03 D3E-D44 D46-D48 D4A-D4C D57 D62-D63 D81-D83 DCF-DD4
DD6 DD8-DDF DF2-DF3 E31 E34-E3A E4D EB1 EB4-EB9 EBB-EBC ECD F71-F81 F8D-F97 F99-FBC 102B-1036 1038
103B-103E 1056-1059 105E-1060 1062-1064 1067-106D 1071-1074 1082-108D 108F 109A-109D 1712-1713
1732-1733 1752-1753 1772-1773 17B6-17C8 1885-1886 18A9 1920-192B 1930-1938 1A17-1A1B 1A55-1A5E
1A61-1A74 1ABF-1AC0 1ACC-1ACE 1B00-1B04 1B35-1B43 1B80-1B82 1BA1-1BA9 1BAC-1BAD 1BE7-1BF1 1C24-1C36
1DE7-1DF4 24B6-24E9 2DE0-2DFF A674-A67B A69E-A69F A802 A80B A823-A827 A880-A881 A8B4-A8C3 A8C5 A8FF
A926-A92A A947-A952 A980-A983 A9B4-A9BF A9E5 AA29-AA36 AA43 AA4C-AA4D AA7B-AA7D AAB0 AAB2-AAB4
AAB7-AAB8 AABE AAEB-AAEF AAF5 ABE3-ABEA FB1E 10376-1037A 10A01-10A03 10A05-10A06 10A0C-10A0F
10D24-10D27 10EAB-10EAC 11000-11002 11038-11045 11073-11074 11082 110B0-110B8 110C2 11100-11102
11127-11132 11145-11146 11180-11182 111B3-111BF 111CE-111CF 1122C-11234 11237 1123E 112DF-112E8
11300-11303 1133E-11344 11347-11348 1134B-1134C 11357 11362-11363 11435-11441 11443-11445
114B0-114C1 115AF-115B5 115B8-115BE 115DC-115DD 11630-1163E 11640 116AB-116B5 1171D-1172A
1182C-11838 11930-11935 11937-11938 1193B-1193C 11940 11942 119D1-119D7 119DA-119DF 119E4
11A01-11A0A 11A35-11A39 11A3B-11A3E 11A51-11A5B 11A8A-11A97 11C2F-11C36 11C38-11C3E 11C92-11CA7
11CA9-11CB6 11D31-11D36 11D3A 11D3C-11D3D 11D3F-11D41 11D43 11D47 11D8A-11D8E 11D90-11D91
11D93-11D96 11EF3-11EF6 16F4F 16F51-16F87 16F8F-16F92 16FF0-16FF1 1BC9E 1E000-1E006 1E008-1E018
1E01B-1E021 1E023-1E024 1E026-1E02A 1E947 1F130-1F149 1F150-1F169 1F170-1F189
"""
# Most of the code space is empty or private, and asking about each character there is slow.
_SCANNED = (range(0x40000), range(0xE0000, 0xE1000))
_UNSCANNED = {
    "Cn": "40000-DFFFF E1000-EFFFF FFFFE-FFFFF 10FFFE-10FFFF",
    "Co": "F0000-FFFFD 100000-10FFFD",
}


def ranges_of(name: str) -> list[tuple[int, int]]:
    """A script may stand without `Script=`, as it does in Pydantic's patterns."""
    family, _, value = name.rpartition("=")
    value = _LONG_NAMES.get(value, value)
    if family in ("", "Script", "sc") and value in _SCRIPTS:
        return read_ranges(_SCRIPTS[value])
    if name in _BINARY:
        return read_ranges(_BINARY[name])
    if name in ("Alphabetic", "Alpha"):
        return [*ranges_of("L"), *ranges_of("Nl"), *read_ranges(_OTHER_ALPHABETIC)]
    if family in ("", "General_Category", "gc"):
        wanted = ("Lu", "Ll", "Lt") if value == "LC" else (value,)
        found = [
            span
            for category, spans in _categories().items()
            if category in wanted or category[0] == value
            for span in spans
        ]
        if found:
            return found
    known = ", ".join([*_SCRIPTS, *_BINARY, "Alphabetic"])
    raise Unsupported(f"the property {name} is not among the general categories or {known}")


@cache
def _categories() -> dict[str, list[tuple[int, int]]]:
    spans = {category: read_ranges(text) for category, text in _UNSCANNED.items()}
    for codes in _SCANNED:
        start = codes.start
        for category, run in groupby(map(unicodedata.category, map(chr, codes))):
            end = start + len(list(run))
            spans.setdefault(category, []).append((start, end - 1))
            start = end
    return spans
