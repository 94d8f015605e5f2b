"""The word table: that it is fresh, agrees with Kiwi, and does not depend on what came before."""

import json
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from hangyeol.tools import lexicon
from hangyeol.tools.korean.morphemes import conjugation, known, make_table
from hangyeol.tools.korean.words import clean, read
from hangyeol.tools.parse.pipeline import parse
from hangyeol.tools.preference import Kiwi

CORPUS = Path(__file__).parents[1] / "corpus"
LINES = (CORPUS / "parse.jsonl").read_text(encoding="utf-8").splitlines()
TEXTS = [clean(json.loads(line)["text"]) for line in LINES]
UNKNOWN = "뷁쿼뢍 자료 찾아줘"
PARSE_ALL = """
import json, sys
import hangyeol
from hangyeol.tools.parse.pipeline import parse
json.dump([parse(text) for text in json.load(sys.stdin)], sys.stdout)
"""


def in_a_new_process(texts):
    done = subprocess.run(
        [sys.executable, "-c", PARSE_ALL],
        input=json.dumps(texts),
        capture_output=True,
        text=True,
        check=True,
        cwd=CORPUS.parents[1],
    )
    return dict(zip(texts, json.loads(done.stdout), strict=True))


@pytest.fixture(scope="module")
def graphs():
    return {text: json.loads(json.dumps(parse(text))) for text in TEXTS}


@pytest.mark.parametrize("make", [make_table.words, make_table.affixes])
def test_the_table_is_what_make_lexicon_makes(make):
    committed = Path(lexicon.FOLDER, "table", f"{make.__name__}.json").read_text(encoding="utf-8")
    is_fresh = committed == make()
    assert is_fresh, "run: make lexicon"


def test_order_does_not_matter(graphs):
    assert in_a_new_process(random.Random(1).sample(TEXTS, len(TEXTS))) == graphs


def test_a_sentence_alone_has_the_graph_that_it_has_in_a_batch(graphs):
    for text in random.Random(2).sample(TEXTS, 4):
        assert in_a_new_process([text]) == {text: graphs[text]}


def test_threads_read_alike():
    texts = [f"{UNKNOWN} {text}" for text in TEXTS[:60]] + TEXTS
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(read, texts))
    assert together == [read(text) for text in texts]


def outline(text):
    """Each spaced word as lemmas, particles and uses. Kiwi's classes of uninflected words waver."""
    found = {}
    for word in read(text):
        start = text.rfind(" ", 0, word.start) + 1
        key = start, text[start:].split(" ")[0]
        found.setdefault(key, []).append((word.lemma, word.particles, word.use, word.past))
    return found


def test_each_difference_from_kiwi_has_a_reason(monkeypatch):
    reasons = json.loads((CORPUS / "table_differences.json").read_text(encoding="utf-8"))
    with Kiwi(True):
        ours = [outline(text) for text in TEXTS]
        monkeypatch.setattr(known, "read", lambda *_: ())
        kiwis = [outline(text) for text in TEXTS]
    differing = {
        key[1]
        for words, read_by_kiwi in zip(ours, kiwis, strict=True)
        for key, theirs in read_by_kiwi.items()
        if words.get(key) != theirs
    }
    assert differing - {word for words in reasons.values() for word in words} == set()


@pytest.mark.parametrize(
    ("stem", "irregular", "shapes"),
    [
        ("찾", False, "찾 찾으 찾아"),
        ("만들", False, "만들 만드 만들어"),
        ("고르", False, "고르 골라"),
        ("모으", False, "모으 모아"),
        ("바꾸", False, "바꾸 바꿔 바꾸어"),
        ("듣", True, "듣 들으 들어"),
        ("돕", True, "돕 도우 도와"),
        ("잇", True, "잇 이으 이어"),
        ("그렇", True, "그렇 그러 그래"),
    ],
)
def test_shapes_of_a_stem(stem, irregular, shapes):
    assert list(conjugation.shapes(stem, irregular)) == shapes.split()


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("수정안 온보딩", "수정안 온보딩"),
        ("등록일순으로", "등록일순"),
        ("합계 내고", "합계 내다"),
        ("교통비인 행", "교통비 이다 행"),
        ("서 대리", "서 대리"),
        ("두줄", "두 줄"),
        ("서른 건", "서른 건"),
        ("정리한 건", "정리하다 거"),
        ("거기 가지 마", "거기 가다 말다"),
        ("열면 안돼", "열다 안 되다"),
        ("연락주세요", "연락 주다"),
        ("임시파일지우고", "임시파일 지우다"),
        ("a.txt지우고", "a.txt 지우다"),
        ("주간보고 배송주기", "주간보고 배송주기"),
    ],
)
def test_words_that_are_easily_misread(text, lemmas):
    assert [word.lemma for word in read(text)] == lemmas.split()
