"""What holds for any text at all."""

import json
import random
import unicodedata
from itertools import product
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from hangyeol import HangyeolError, parse
from hangyeol.tools import graph as graphs
from hangyeol.tools.korean import words
from hangyeol.tools.korean.text import fold

LINES = (Path(__file__).parents[1] / "corpus" / "parse.jsonl").read_text(encoding="utf-8")
TEXTS = [json.loads(line)["text"] for line in LINES.splitlines()]
PIECES = sorted({piece for text in TEXTS for piece in text.split()})
# Nouns and verbs that no rule of grammar names, and pieces that take nothing back.
CONTENT = [
    "코끼리",
    "수선화를",
    "낙타에게",
    "호수에서",
    "망원경으로",
    "zebra.csv",
    "등대의",
    "헤엄쳐줘",
]
FRAME = ["요약해서", "보내줘", "지우지 말고", "읽고", "있으면", "저장하기 전에", "받은", "좀", "."]


def mixed(count, pieces, seed):
    chance = random.Random(seed)
    return [" ".join(chance.choices(pieces, k=chance.randint(1, 12))) for _ in range(count)]


def assert_sound(graph):
    assert graphs.checked(json.loads(json.dumps(graph))) == graph
    assert graphs.order(graph) == graph["노드"]
    edges = {(edge["출발"], edge["도착"]) for edge in graph["간선"]}
    for node in graph["노드"]:
        assert {(source, node["번호"]) for source in graphs.referents(node["인자"])} <= edges
    for doubt in graph["불확실성"]:
        assert 0 <= doubt["구간"][0] <= doubt["구간"][1] <= len(graph["발화"])


def test_word_salad_gives_a_sound_graph():
    for text in mixed(1500, PIECES, seed=1):
        assert_sound(parse(text))


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(st.characters(), max_size=4)).map("".join))
def test_no_text_raises_anything_else(text):
    try:
        graph = parse(text)
    except HangyeolError as error:
        assert error.code in ("empty_input", "invalid_encoding")
    else:
        assert_sound(graph)


def test_no_content_word_is_dropped_in_silence():
    stems = {word.lemma for piece in CONTENT for word in words.read(piece)[:1]}
    for text in mixed(1500, CONTENT + FRAME, seed=2):
        graph = parse(text)
        kept = json.dumps([graph["노드"], graph.get("금지"), graph.get("배경")], ensure_ascii=False)
        spans = [doubt["구간"] for doubt in graph["불확실성"]]
        for word in words.read(text):
            if word.lemma in stems and text[word.start : word.stop] not in kept:
                assert any(start <= word.start < end for start, end in spans), (text, word)


def test_an_argument_loses_no_word_of_its_modifier_or_its_time():
    """Each of these words is a filler, or is corrected away, somewhere else in a sentence."""
    adverbs = ["아직", "이미", "다시", "새로", "미리", "직접", "따로", "함께"]
    modifiers = ["배송되지 않은", "확인 안 한", "승인된", "올린", "처리하지 못한", "비어 있는"]
    frames = ["{} 주문만 골라줘", "a.csv에서 {} 건을 지워줘", "{} 파일을 팀장님께 보내줘"]
    texts = [
        (adverb, frame.format(f"{adverb} {modifier}"))
        for adverb, modifier, frame in product(adverbs, modifiers, frames)
    ]
    times = ["{} 3시 말고 4시에", "{} 오후 2시 아니 5시에", "{} 2시부터 4시 사이에", "{} 9시쯤"]
    texts += [
        (day, time.format(day) + " a.txt를 김 대리에게 보내줘")
        for day, time in product(["내일", "금요일", "다음 주 화요일", "5월 3일"], times)
    ]
    for word, text in texts:
        graph = parse(text)
        is_kept = word in json.dumps(graph["노드"], ensure_ascii=False)
        spans = [doubt["구간"] for doubt in graph["불확실성"]]
        assert is_kept or any(start <= text.index(word) < end for start, end in spans), text


def test_the_form_of_the_characters_changes_nothing():
    for text in TEXTS[::7]:
        plain = parse(text)
        assert parse(unicodedata.normalize("NFD", text)) == plain
        hidden = parse(text[:2] + "\u200b" + text[2:])
        assert [(n["도구"], n["인자"], fold(n["술어"])) for n in hidden["노드"]] == [
            (n["도구"], n["인자"], n["술어"]) for n in plain["노드"]
        ]
