"""Random trees, each said in several ways, are read back as the same tree.

The sayings are written here, and take nothing from the lexicon.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import pytest

from hangyeol.tools.query import tree
from hangyeol.tools.query.read import reader
from hangyeol.tools.query.read.draft import lowered
from hangyeol.tools.query.read.scene import Setting
from hangyeol.tools.query.record import replace
from hangyeol.tools.query.tree import Aggregate, Call, Column, Expr, Key, Literal, Query, call
from hangyeol.tools.table.tables import Table

SEEDS = range(15)
STYLES = ("formal", "casual", "exam", "verbless")
SCAN = tree.Scan(
    "재배.csv",
    Table.of(
        ["농장", "작물", "등급", "수확량", "면적", "비용"],
        [
            ["한빛", "감자", "특품", "120", "30", "410"],
            ["새들", "당근", "상품", "340", "45", "220"],
            ["한빛", "양파", "중품", "275", "80", "730"],
            ["두메", "감자", "상품", "90", "25", "150"],
            ["새들", "양파", "특품", "410", "60", "505"],
            ["두메", "당근", "중품", "180", "55", "340"],
            ["한빛", "감자", "상품", "230", "70", "615"],
        ],
    ),
)
VALUES = {"농장": ["한빛", "새들", "두메"], "작물": ["감자", "당근", "양파"]}
NUMBERS = {"수확량": [100, 200, 300], "면적": [30, 50, 70], "비용": [200, 400, 600]}
STATISTICS = {
    "sum": ["합계", "총합", "합"],
    "mean": ["평균", "평균값"],
    "median": ["중앙값", "중위수"],
    "max": ["최댓값", "최대값"],
    "min": ["최솟값", "최소값"],
    "stdev": ["표준편차"],
    "variance": ["분산"],
}
# Each saying before a noun, before "and" and before "or".
BE = ("인", "이고", "이거나")
COMPARISONS = {
    "ge": [(" 이상", BE), ("보다 크거나 ", ("같은", "같고", "같거나"))],
    "le": [(" 이하", BE), ("보다 작거나 ", ("같은", "같고", "같거나"))],
    "gt": [(" 초과", BE), ("보다 ", ("큰", "크고", "크거나"))],
    "lt": [(" 미만", BE), ("보다 ", ("작은", "작고", "작거나"))],
}
SHOW = {
    "formal": ["{:을} 보여 주세요.", "{:을} 조회해 주십시오."],
    "casual": ["{} 보여줘", "{} 좀 뽑아줘"],
    "exam": ["{:을} 출력하시오.", "{:을} 조회하라."],
    "verbless": ["{}"],
}
WORK_OUT = {
    "formal": ["{:을} 구해 주세요.", "{:을} 계산해 주시겠어요?"],
    "casual": ["{} 알려줘", "{} 좀 구해봐"],
    "exam": ["{:을} 구하시오.", "{:을} 계산하여라."],
    "verbless": ["{}", "{:은}?"],
}
SORT = {
    "formal": ["{:으로} 정렬해 주세요."],
    "casual": ["{:으로} 정렬해줘", "{:으로} 보여줘"],
    "exam": ["{:으로} 정렬하시오."],
    "verbless": ["{:으로}"],
}
AFTER_VOWEL = {"이": "가", "을": "를", "은": "는", "과": "와", "으로": "로"}


class Word(str):
    """f"{word:을}" has the form of the particle that fits."""

    def __format__(self, particle: str) -> str:
        final = (ord(self.rstrip(")")[-1]) - ord("가")) % 28
        is_open = not final or final == 8 and particle == "으로"
        return self + (AFTER_VOWEL.get(particle, particle) if is_open else particle)


class Voice:
    def __init__(self, style: str, seed: int) -> None:
        self.style, self.random = style, Random(f"{style}{seed}")

    def any(self, *sayings: str) -> str:
        return self.random.choice(sayings)

    def close(self, endings: dict[str, list[str]], words: str) -> str:
        return self.any(*endings[self.style]).format(Word(words))


Saying = Callable[[Voice], str]
Case = tuple[Query, Saying]


class Condition(NamedTuple):
    value: Expr
    say: Callable[[Voice, int], str]  # with an index into BE


def number(name: str) -> Column:
    return Column(name, "number")


def simple(random: Random, name: str) -> Condition:
    subject = Word(name)
    if name in NUMBERS:
        function, limit = random.choice(list(COMPARISONS)), random.choice(NUMBERS[name])

        def compared(voice: Voice, form: int) -> str:
            words, endings = voice.random.choice(COMPARISONS[function])
            return f"{subject:이} {limit}{words}{endings[form]}"

        return Condition(call(function, number(name), limit), compared)
    one, other = map(Word, random.sample(VALUES[name], 2))
    column = Column(name, "text")
    is_one, is_not = call("eq", column, str(one)), ("아닌", "아니고", "아니거나")
    return random.choice(
        [
            Condition(is_one, lambda voice, form: f"{subject:이} {one}{BE[form]}"),
            Condition(call("not", is_one), lambda _, form: f"{subject:이} {one:이} {is_not[form]}"),
            Condition(
                call("in", column, str(one), str(other)),
                lambda voice, form: (
                    f"{subject:이} {one}{voice.any(' 또는', '이거나')} {other}{BE[form]}"
                ),
            ),
        ]
    )


def condition(random: Random, *avoided: str) -> Condition:
    names = [name for name in (*VALUES, *NUMBERS) if name not in avoided]
    tests = [simple(random, name) for name in random.sample(names, random.randint(1, 3))]
    function = random.choice(["and", "or"])

    def say(voice: Voice, form: int) -> str:
        *first, last = voice.random.sample(tests, len(tests))
        joint = 1 if function == "and" else 2
        return " ".join([*(test.say(voice, joint) for test in first), last.say(voice, form)])

    return Condition(Call(function, tuple(test.value for test in tests)), say)


def some_rows(random: Random, *avoided: str) -> Condition:
    """A condition that keeps a row, since one that keeps none may be asked about."""
    while True:
        test = condition(random, *avoided)
        if len(Setting().engine.table(tree.Filter(SCAN, test.value))):
            return test


def rows(random: Random, *avoided: str) -> Case:
    """Some of the rows or all, as the opening of a request."""
    if random.random() < 0.4:
        return SCAN, lambda voice: ""
    test = some_rows(random, *avoided)
    links = (" 행 중에서 ", " 것 중 ", " 행만 골라서 ")
    return tree.Filter(SCAN, test.value), lambda voice: test.say(voice, 0) + voice.any(*links)


def per(voice: Voice, keys: list[str]) -> str:
    if len(keys) == 2:
        first, last = map(Word, keys)
        return voice.any(f"{first}별 {last}별 ", f"{first:과} {last}별로 ", f"{first}, {last}별 ")
    return "".join(voice.any(f"{k}별 ", f"{k}별로 ", f"{k}마다 ", f"각 {k}의 ") for k in keys)


def way(voice: Voice, name: str, is_down: bool) -> str:
    word, degree = ("내림차순", ("큰", "높은")) if is_down else ("오름차순", ("작은", "낮은"))
    subject, how = Word(name), voice.any(*degree)
    return voice.any(
        f"{name} {word}", f"{name} 기준 {word}", f"{subject:이} {how} 순서", f"{name} {how} 순"
    )


def filters(random: Random) -> Case:
    test = some_rows(random)
    return tree.Filter(SCAN, test.value), lambda voice: voice.close(
        SHOW, test.say(voice, 0) + voice.any(" 행", " 것", " 데이터")
    )


def figures(random: Random) -> Case:
    keys = random.sample(list(VALUES), random.randint(0, 2))
    wanted = random.sample([(f, n) for f in STATISTICS for n in NUMBERS], random.randint(1, 3))
    source, opening = rows(random, *keys)

    def say(voice: Voice) -> str:
        *first, last = (f"{n}{voice.any(' ', '의 ')}{voice.any(*STATISTICS[f])}" for f, n in wanted)
        listed = "".join(voice.any(f"{Word(each):과} ", f"{each}, ") for each in first) + last
        if len(keys) == 1 and voice.style != "verbless" and voice.random.random() < 0.3:
            verb = {"formal": "구해 주세요.", "casual": "구해줘", "exam": "구하시오."}[voice.style]
            return f"{opening(voice)}{Word(listed):을} {keys[0]}별로 {verb}"
        return opening(voice) + per(voice, keys) + voice.close(WORK_OUT, listed)

    named = tuple((key, Column(key, "text")) for key in keys)
    made = tuple((f + n, Aggregate(f, (number(n),))) for f, n in wanted)
    return tree.Group(source, named, made), say


def arithmetic(random: Random) -> Case:
    one, other = map(Word, random.sample(list(NUMBERS), 2))
    formulas = {
        "add": [f"{one}에 {other:을} 더한", f"{one:과} {other:을} 더한", f"{one} + {other}"],
        "subtract": [f"{one}에서 {other:을} 뺀", f"{one} - {other}"],
        "multiply": [f"{one}에 {other:을} 곱한", f"{one:과} {other:을} 곱한", f"{one} * {other}"],
        "divide": [f"{one:을} {other:으로} 나눈", f"{one} / {other}", f"{one} 나누기 {other}"],
    }
    function, statistic = random.choice(list(formulas)), random.choice(list(STATISTICS))
    value = call(function, number(str(one)), number(str(other)))
    source, opening = rows(random)

    def formula(voice: Voice) -> str:
        words = voice.any(*formulas[function])
        return f"({words})" if words.endswith(other) else words + " 값"

    def figure(voice: Voice) -> str:
        words = f"{formula(voice)}의 {voice.any(*STATISTICS[statistic])}"
        return opening(voice) + voice.close(WORK_OUT, words)

    def column(voice: Voice) -> str:
        verbs = {"formal": "추가해 주세요.", "casual": "넣어줘", "exam": "추가하시오."}
        words = formula(voice)
        return f"{opening(voice)}{Word(words):을} 지표 열로 {verbs.get(voice.style, '추가')}"

    if random.random() < 0.5:
        return tree.Derive(source, "지표", value), column
    return tree.Group(source, (), (("값", Aggregate(statistic, (value,))),)), figure


def orders(random: Random) -> Case:
    keys = [(n, random.random() < 0.5) for n in random.sample(list(NUMBERS), random.randint(1, 2))]
    source, opening = rows(random)

    def say(voice: Voice) -> str:
        words = voice.any(", ", ", 같으면 ").join(way(voice, *key) for key in keys)
        return opening(voice) + voice.close(SORT, words)

    return tree.Sort(source, tuple(Key(number(name), down) for name, down in keys)), say


def tops(random: Random) -> Case:
    name, count, is_down = random.choice(list(NUMBERS)), random.randint(2, 4), random.random() < 0.5
    within = random.sample(list(VALUES), random.randint(0, 1))
    source, opening = rows(random, *within)
    end, degree = ("상위", "큰") if is_down else ("하위", "작은")

    def say(voice: Voice) -> str:
        some = f"{count}{voice.any('개', '건')}" + "씩" * len(within)
        words = voice.any(
            f"{name} {end} {some}",
            f"{name} 기준 {end} {some}",
            f"{Word(name):이} 가장 {degree} {some}",
            f"{Word(name):이} {degree} 순으로 {some}",
        )
        groups = "".join(key + voice.any("별로 ", "마다 ") for key in within)
        return opening(voice) + groups + voice.close(SHOW, words)

    order, groups = (Key(number(name), is_down),), tuple(Column(key, "text") for key in within)
    return tree.Top(source, count, order, groups), say


def sorted_groups(random: Random) -> Case:
    key, name = random.choice(list(VALUES)), random.choice(list(NUMBERS))
    function, is_down = random.choice(["sum", "mean"]), random.random() < 0.5
    source, opening = rows(random, key)

    def say(voice: Voice) -> str:
        word = STATISTICS[function][0]
        figure = Word(f"{name} {word}")
        link = voice.any(f"{figure:을} 구해서", f"{figure:을} 구한 다음", f"{figure:을} 구하고")
        order = way(voice, word, is_down)
        return f"{opening(voice)}{per(voice, [key])}{link} {voice.close(SORT, order)}"

    made = (("값", Aggregate(function, (number(name),))),)
    groups = tree.Group(source, ((key, Column(key, "text")),), made)
    return tree.Sort(groups, (Key(number("값"), is_down),)), say


def normal(value: Expr) -> Expr:
    """One spelling for conditions that keep the same rows of a table with no empty cells."""
    value = tree.mapped(value, normal)
    match value:
        case Call("unless", given):
            return Call("not", given)
        case Call("ne", given):
            return call("not", Call("eq", given))
        case Call("in", (subject, *choices)):
            return normal(Call("or", tuple(call("eq", subject, each) for each in choices)))
        case Call("and" | "or" as function, given):
            flat = [
                part
                for each in given
                for part in (
                    tree.parts(each) if getattr(each, "function", "") == function else [each]
                )
            ]
            return flat[0] if len(flat) == 1 else Call(function, tuple(sorted(flat, key=repr)))
    return value


def shape(query: Query) -> list[Query]:
    """Its nodes, without the figures' labels, and with filters in a row as one.

    Whether ties at the cut stay depends on the saying, and is left to test_conditions.py.
    """
    nodes: list[Query] = []
    places: dict[str, Expr] = {}
    for node in tree.chain(query)[1:]:
        assert not isinstance(node, tree.Scan)
        node = replace(node, source=SCAN)
        if isinstance(node, tree.Filter):
            before = [nodes.pop()] if nodes and isinstance(nodes[-1], tree.Filter) else []
            tests = tuple(test for each in (*before, node) for test in tree.expressions(each))
            node = tree.Filter(SCAN, normal(Call("and", tests)))
        elif isinstance(node, tree.Group):
            places = {name: Literal(at) for at, (name, _) in enumerate(node.figures)}
            node = replace(node, figures=tuple(("", figure) for _, figure in node.figures))
        elif isinstance(node, tree.Sort):
            order = (
                replace(key, value=places.get(getattr(key.value, "name", ""), key.value))
                for key in node.order
            )
            node = tree.Sort(SCAN, tuple(order))
        elif isinstance(node, tree.Top):
            node = replace(node, keep_ties=False)
            if not node.order and nodes and isinstance(last := nodes[-1], tree.Sort):
                nodes.pop()
                node = replace(node, order=last.order)
        nodes.append(node)
    return nodes


def read(sentence: str) -> Query:
    return lowered(reader.request(sentence, Setting(), {SCAN.name: SCAN})[-1].draft)


MAKERS = [filters, figures, arithmetic, orders, tops, sorted_groups]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("make", MAKERS)
def test_a_tree_is_read_back_however_it_is_said(make: Callable[[Random], Case], style: str) -> None:
    for seed in SEEDS:
        query, say = make(Random(seed))
        sentence = f"{SCAN.name}에서 {say(Voice(style, seed))}"
        try:
            assert shape(read(sentence)) == shape(query)
        except Exception as failure:
            failure.add_note(sentence)
            raise
