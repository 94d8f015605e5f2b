"""The word model: that it is fresh, is made alike each time, and reads as its teacher does."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

import hangyeol
from hangyeol.tools import lexicon
from hangyeol.tools.korean.morphemes import teach
from hangyeol.tools.korean.words import read
from hangyeol.tools.preference import Kiwi

TESTS = Path(__file__).parents[1]
TAUGHT = teach.lines(str(TESTS / "teaching"))
UNSEEN = [line for line in teach.lines(str(TESTS / "bench/sentences")) if line not in TAUGHT]
TEACH = """
import sys, hangyeol
from hangyeol.tools.korean.morphemes import teach
print(teach.render(teach.lines(sys.argv[1])[::60]))
"""


def test_the_weights_are_made_from_what_is_committed():
    assert lexicon.load("table/model")["made_from"] == teach.fingerprint(TAUGHT), "make lexicon"
    assert teach.fingerprint(TAUGHT[1:]) != teach.fingerprint(TAUGHT)


def test_teaching_twice_gives_the_same_bytes():
    command = [sys.executable, "-X", "utf8", "-c", TEACH, TESTS / "teaching"]
    first, second = (
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"
    )
    assert first == second
    assert len(json.loads(first)["weights"]) > 100


def outline(text):
    return {(word.start, word.lemma, word.particles, word.use) for word in read(text)}


def test_it_reads_unseen_words_as_kiwi_does():
    ours = [outline(text) for text in UNSEEN]
    with Kiwi(True):
        kiwis = [outline(text) for text in UNSEEN]
    shared = sum(len(one & other) for one, other in zip(ours, kiwis, strict=True))
    assert 0.98 < shared / sum(map(len, kiwis)) < 1


def test_with_spaces_left_out_it_keeps_as_many_graphs_as_kiwi():
    def calls(text, kiwi):
        nodes = hangyeol.parse(text, kiwi=kiwi)["노드"]
        return json.dumps([(node["도구"], node["인자"]) for node in nodes]).replace(" ", "")

    chance = random.Random(0)
    kept = {False: 0, True: 0}
    for text in UNSEEN * 2:
        typed = "".join(c for c in text if c != " " or chance.random() > 0.15)
        for kiwi in kept:
            kept[kiwi] += calls(typed, kiwi) == calls(text, kiwi)
    assert kept[False] >= kept[True] > len(UNSEEN)


def test_any_syllables_are_covered_from_end_to_end():
    chance = random.Random(1)
    syllables = "".join(TAUGHT[:300]).replace(" ", "")
    for _ in range(300):
        text = "".join(chance.choices([c for c in syllables[:2000] if "가" <= c <= "힣"], k=24))
        words = read(text)
        assert "".join(text[word.start : word.end] for word in words) == text


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("민서한테 뀨잉쿠키를 보내", "민서 뀨잉쿠키 보내다"),
        ("창문닫고불꺼줘", "창문 닫다 불 끄다 주다"),
        ("비가 올 텐데", "비 오다 터 이다"),
        ("이젠 가야겠다", "이제 가다"),
    ],
)
def test_words_that_the_table_leaves_in_doubt(text, lemmas):
    assert [word.lemma for word in read(text)] == lemmas.split()
