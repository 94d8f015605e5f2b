import random
import re
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest

from hangyeol import HangyeolError, lint
from hangyeol.tools.jsons.automaton import Automaton
from hangyeol.tools.jsons.backtracking import Program
from hangyeol.tools.jsons.pattern_tree import parse
from hangyeol.tools.jsons.patterns import Pattern, own_search

TITLE = "^([가-힣]+ ?)+$"


@pytest.mark.parametrize(
    ("pattern", "matching", "other"),
    [
        ("^ab$", "ab", "ab\n"),
        (r"^\d+$", "42", "４２"),
        (r"^\w+$", "a_1", "한글"),
        (r"^[^\W]$", "a", "é"),
        (r"^\s$", "\ufeff", "\x1c"),
        (r"^[\S]$", "\x85", "\u3000"),
        ("^.$", "😀", "\r"),
        (r"\bid\b", "이id가", "idea"),
        (r"^\B$", "", "a"),
        (r"^\p{L}+$", "한é", "a1"),
        (r"^[\P{Letter}x]+$", "1x", "y"),
        (r"^\p{Script=Hangul}+$", "한ㄱ", "漢"),
        (r"^[\p{Lu}\p{sc=Han}]+$", "A漢", "a"),
        (r"^\u{1F600}\uD83D\uDE00$", "😀😀", "😀"),
        (r"^\cJ\x41\0[\b]$", "\nA\0\b", "cJ"),
        (r"^(?<q>['x])a\k<q>$", "'a'", "'ax"),
        (r"^(a)?b\1$", "b", "ab"),
        (r"(?<!a)b(?<=b)", "cb", "ab"),
        ("^[^]$", "\n", ""),
        ("a[]|b", "b", "a"),
        ("^[[&&~~$.]+$", "[&~$.", "a"),
        (r"^[\w-.]+$", "a-.", "/"),
        ("^[a-c-]+$", "b-", "d"),
        ("^a{,2}$", "a{,2}", "aa"),
        (r"(?i)\A(?P<x>é)\Z", "É", "e"),
        (r"^\pL\PL$", "한1", "한글"),
        (r"^[\x{AC00}-\x{D7A3}]$", "힣", "ㄱ"),
        (r"^\p{Alphabetic}+$", "가Ⅷ\u093e", "\u0301"),
        (r"(?<=^|, *)b", "a,  b", "a b"),
        (r"(?<!a|bc+)d", "cd", "bccd"),
        (r"(?<=\1(a))b", "aab", "cab"),
        (r"^(?:(a)|b)+\1$", "ab", "aba"),
        (r"^(a)(?i:\1b)c$", "aABc", "aABC"),
        (r"(?m)^b$", "a\nb\nc", "ab"),
        ("(?x) a + # [ \n b", "aab", "a b"),
        ("^(?>a|ab)c|^x++x", "ac", "abc"),
        ("^(a|b){2,9999999999}$", "ab", "a"),
    ],
)
def test_a_pattern_means_what_it_does_in_ecma(pattern, matching, other):
    tree = parse(pattern)
    for search in Pattern(pattern).search, own_search(tree), Program(tree).search:
        assert search(matching)
        assert not search(other)


@pytest.mark.parametrize(
    "pattern",
    ["(", "[a", "a\\", "[z-a]", r"\p{Nope}", r"\p{}", r"\q", r"\u{110000}", "[[:alpha:]]", r"\2"]
    + [")", "*", "a**", "^*", "a{2,1}", "(?z)", "(?<1>a)", "(?", r"\k<a>"],
)
def test_a_wrong_pattern_is_refused(pattern):
    with pytest.raises(ValueError, match=r"\w"):
        Pattern(pattern)


@pytest.mark.parametrize("category", ["L", "Nd", "Mn", "Cn", "Co", "S"])
def test_categories_agree_with_unicodedata(category):
    match = Pattern(rf"\p{{{category}}}").search
    for character in map(chr, range(0, 0x110000, 37)):
        assert bool(match(character)) == unicodedata.category(character).startswith(category)


@pytest.mark.parametrize(
    ("pattern", "matching", "other"),
    [
        (TITLE, "가" * 60, "가" * 60 + "!"),
        (TITLE, "가나 " * 30_000, "가나 " * 30_000 + "!"),
        (r"^(?=(a|aa)+$)(?!(a*)*b)", "a" * 500, "a" * 500 + "c"),
        (r"^(\w+\s?){1,500}$", "a" * 2000, "a " * 501),
        (r"^(a+)+-\1$", "a" * 60 + "-aa", "a" * 60 + "-b"),
        ("^" + "a?" * 50 + "a" * 50 + "$", "a" * 50, "a" * 49),
        (r"\s+$", " " * 200_000, " " * 200_000 + "a"),
    ],
    ids=range(7),
)
def test_a_pattern_that_would_hang_gets_its_verdict_in_any_thread(pattern, matching, other):
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(Pattern(pattern).search, [matching, other])) == [True, False]


def test_keys_are_matched_in_the_same_way():
    schema = {"patternProperties": {TITLE: True}, "additionalProperties": False}
    assert not lint(f'{{"{"가" * 60}!": 1}}', schema=schema)["ok"]


@pytest.mark.parametrize(
    ("pattern", "code"),
    [
        (r"\p{Emoji}", "bad_schema"),
        ("(a)?(?(1)b|c)", "bad_schema"),
        ("(" * 101 + ")" * 101, "bad_schema"),
        (r"^(a*)(a*)(a*)(a*)\1\2\3\4b", "too_large"),
    ],
)
def test_a_limit_is_said_to_be_ours(pattern, code, monkeypatch):
    monkeypatch.setattr("hangyeol.tools.jsons.backtracking._STEPS", 10_000)
    with pytest.raises(HangyeolError) as caught:
        lint(f'"{"a" * 300}"', schema={"pattern": pattern})
    assert caught.value.code == code
    assert "The limit is hangyeol's" in caught.value.hint


def random_pattern(rng, depth):
    """Of the syntax that ECMA-262 and `re` share, on texts where they mean the same."""
    roll = rng.random()
    if not depth or roll < 0.15:
        return rng.choice(["a", "b", " ", ".", "[ab]", "[^a]", r"\w", "", "^", "$", r"\b"])
    left, right = (random_pattern(rng, depth - 1) for _ in range(2))
    if roll < 0.5:
        return left + right
    if roll < 0.62:
        return f"(?:{left}|{right})"
    if roll < 0.9:
        count = rng.choice(["*", "+", "?", "{2}", "{0,2}", "{1,3}", "{2,}", "{0}"])
        return f"({left}){count}{rng.choice(['', '?'])}"
    behind = rng.choice(["a", "ab", "[ab] ", "^a", "a|b"])
    return rng.choice([f"(?={left})", f"(?!{left})", f"(?<={behind})", f"(?<!{behind})"])


@pytest.mark.parametrize("seed", range(4))
def test_every_matcher_agrees_with_re(seed):
    rng = random.Random(seed)
    for _ in range(250):
        source = rng.choice(["{}", "^{}$"]).format(random_pattern(rng, 4))
        tree = parse(source)
        searches = Pattern(source).search, Automaton(tree).search, Program(tree).search
        for _ in range(10):
            text = "".join(rng.choices("aab ", k=rng.randrange(7)))
            wanted = bool(re.search(source, text))
            assert [search(text) for search in searches] == [wanted] * 3, (source, text)
