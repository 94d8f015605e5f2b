import json
import random

import pytest

from hangyeol.tools.jsons.extract import extract

SCHEMA = {
    "type": "object",
    "properties": {"name": {"type": "string", "description": "Who"}, "age": {"type": "integer"}},
}
ASKED = {"schema": SCHEMA, "types": frozenset({"object"}), "keys": frozenset({"name", "age"})}
ANSWER = {"name": "Ara", "age": 3}
GOOD = json.dumps(ANSWER)
DRAFT = '{"name": "Draft", "age": 0}'


def fence(body, language="json"):
    return f"```{language}\n{body}\n```\n"


def outcome(text, **options):
    """The value, or the code of the first fault."""
    document = extract(text, **options).document
    if document is None:
        return "no_json"
    return document.faults[0].code if document.faults else document.value


@pytest.mark.parametrize("repair", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + GOOD,
        "\ufeff" + fence(GOOD).replace("\n", "\r\n"),
        f"Here: ```json {GOOD}``` Done.",
        f"```JSON\n{GOOD}```",
        f"~~~json\n{GOOD}\n~~~",
        f'```json title="a.json"\n{GOOD}\n```',
        f"```json\n{GOOD}\nHope that helps!",
        f"```json\n{DRAFT}\n" + fence(GOOD),
        f"{GOOD}\n```",
        "I put it in a ```json block:\n" + fence(GOOD),
        fence(DRAFT) + fence(GOOD, ""),
        fence('{"name": "Dra') + "Again:\n" + fence(GOOD),
        'Draft: {"name": [\n' + fence(GOOD),
        f'{{"name": ["x"}} was wrong. {GOOD}',
        fence(GOOD) + fence(DRAFT, "python"),
        fence(GOOD) + f"````markdown\n{fence(DRAFT)}````",
        fence(GOOD) + f"Or {DRAFT}, or {{other: ?}}.",
        fence(GOOD) + fence('["name", "age"]'),
        fence(GOOD) + fence("{name}", ""),
        fence(GOOD) + fence(json.dumps(SCHEMA)),
        fence(GOOD) + fence(json.dumps(SCHEMA).replace(', "description": "Who"', "")),
        fence(GOOD) + fence(json.dumps({"function": {"name": "f", "parameters": SCHEMA}})),
        fence(json.dumps(SCHEMA)) + GOOD,
        f'<think>{fence(DRAFT)} {{ " </think>{GOOD}',
        f"{fence(DRAFT)}</think>{GOOD}",
        f"{GOOD}<think>{DRAFT}",
        f"No `<think>` here: {GOOD}",
        f"Open with {{ like so: {GOOD}",
        f'Open with "{{" and it\'s {GOOD}',
        f"In [0, 1) we get {GOOD}",
        f'Here is the "result": {GOOD}',
    ],
)
def test_the_answer_is_found(text, repair):
    assert outcome(text, repair=repair, **ASKED) == ANSWER


@pytest.mark.parametrize(
    "prose",
    [
        *("[1]", "[1][2]", "[1, 2]", "[^3]", "[1-3]", "[[1]](http://a.b)", "[3, p. 4]", "[sic]"),
        *("{name}", "{{ name }}", "${HOME}", "{0}", "{x:.2f}", "{a, b}", "{...}", "[2024-01-02]"),
        *("[docs](http://a.b)", '["Title"](http://a.b)', "- [ ] todo", "int[]", 'row["age"]'),
        *("a[0, 1]", "<reasoning goes here>"),
    ],
)
def test_brackets_of_prose_are_no_candidates(prose):
    text = f"See {prose} first. {GOOD} See {prose} too."
    assert outcome(text) == ANSWER
    assert extract(text).candidates == 1


@pytest.mark.parametrize("repair", [False, True])
@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "no_json"),
        ("Fill in {name} from [1].", "no_json"),
        (f"<think>{GOOD}", "no_json"),
        (fence(GOOD, "python"), "no_json"),
        (fence(json.dumps(SCHEMA)), "no_json"),
        (fence(DRAFT) + fence('{"name": ?}'), "syntax"),
        (fence(DRAFT) + 'Final: {"name": ?}.', "syntax"),
        (fence(DRAFT) + fence('"name": "Ara"}'), "syntax"),
        (fence(DRAFT) + 'Final: {"na', "truncated"),
        (fence(DRAFT) + "Final:\n```json\n", "truncated"),
        (fence('{"name": "Ara"'), "syntax"),
        (fence('{"name": "Ara'), "syntax"),
        (fence(f"{DRAFT}\n{GOOD}"), "syntax"),
        (f'{{"a": ?, "b": {GOOD}}}', "syntax"),
        (f'{{"a": 1}}, "b": {GOOD}}}', "syntax"),
        (f'{{..., "b": {GOOD}', "syntax"),
        (f'"a": 1, "b": {GOOD}', "syntax"),
        (f"[oops, {GOOD}", "syntax"),
        (f"[oops {GOOD} oops]", "syntax"),
        (f"{DRAFT}, {GOOD}]", "syntax"),
        (f'{{"a": "say "}}" ok", "b": {GOOD}', "syntax"),
        (f'{{"a": [{DRAFT}}}, {GOOD}', "syntax"),
        (f'{{"a": "see\n{fence(GOOD)}"}}', "syntax"),
        (fence(f'{{"a": "see\n{fence(GOOD)}"}}'), "syntax"),
        (f"So: [{DRAFT}, {GOOD}", "truncated"),
        (fence(DRAFT) + fence('{"age": 1, "age": 2}'), "duplicate_key"),
        (fence(DRAFT) + 'Final:\n"name": "Ara", "age": 3}', "syntax"),
        (fence(DRAFT) + '```javascript\nconst a = {"name": "Ar', "truncated"),
        (f'{DRAFT}\n```\njson\n{{"name": "Ar', "truncated"),
        (f"{DRAFT},\n{GOOD}", "syntax"),
        (f"{GOOD},\n", "syntax"),
        (f"{GOOD},\n...", "syntax"),
        ('{"name": "Ara", // ... and so on\n}', "syntax"),
        (fence("[1, 2 /* … 20 more */]"), "syntax"),
    ],
)
def test_nothing_passes_for_a_missing_or_broken_answer(text, code, repair):
    assert outcome(text, repair=repair, **ASKED) == code


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ('<think effort="low">', "</think>"),
        ("<seed:think>", "</seed:think>"),
        ("<scratchpad>", "</scratchpad>"),
        ("[THINK]", "[/THINK]"),
        ("◁think▷", "◁/think▷"),
        ("<|begin_of_thought|>", "<|end_of_thought|>"),
        ("<|START_THINKING|>", "<|END_THINKING|>"),
        ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
        ("<|channel>thought", "<channel|>"),
    ],
)
def test_reasoning_is_no_candidate_however_it_is_marked(opening, closing):
    assert outcome(f"{opening}\n{fence(DRAFT)}{closing}{GOOD}") == ANSWER
    assert outcome(f"{fence(DRAFT)}{closing}{GOOD}") == ANSWER
    assert outcome(f"{opening} {DRAFT}") == outcome(f"{opening} {DRAFT}{closing}No.") == "no_json"


def test_another_type_stays_the_answer_if_it_holds_a_key():
    assert outcome(fence(DRAFT) + fence(f"[{GOOD}]"), **ASKED) == [ANSWER]


def test_an_array_of_objects_has_the_keys_of_its_items():
    asked = {"schema": {"type": "array", "items": SCHEMA}, "types": frozenset({"array"})}
    assert outcome(fence(f"[{DRAFT}]") + 'Final: [{"name": ?}].', **asked) == "syntax"
    assert outcome('Like ["a"]. Final: [b, c].', **asked) == "syntax"


def test_a_whole_text_is_always_the_answer():
    assert outcome("[1]", **ASKED) == [1]
    assert outcome(json.dumps(SCHEMA), **ASKED) == SCHEMA


def test_whole_makes_no_search():
    assert outcome("\ufeff" + GOOD, whole=True) == ANSWER
    assert outcome(fence(GOOD), whole=True) == outcome(GOOD + " ok", whole=True) == "syntax"


def test_repair_reads_what_is_not_json_in_a_span():
    assert outcome("So {'a': '}', /* } */ b: “]”,} it is", repair=True) == {"a": "}", "b": "]"}
    assert outcome(fence('// note\n{"a": "x\n```\ny"}'), repair=True) == {"a": "x\n```\ny"}


def test_the_count_and_the_places_are_reported():
    text = fence(DRAFT) + "Now:\n" + fence(GOOD) + "Bye"
    found = extract(text)
    assert found.candidates == 2
    assert text[slice(*found.fence)] == fence(GOOD).strip()
    assert text[slice(*found.document.span)] == GOOD


PIECES = [*"{}[]\"'\\\n,:“ 한", "```", "```json\n{}\n```", "<think>", "</think>", "//", "/*", "[1]"]
WRAPPINGS = [
    ("", ""),
    ("\ufeff", "\r\n"),
    ("Here's {name} [1]: ", " (see [2])."),
    ("```json\n", "\n```"),
    ("Sure:\r\n```\r\n", "\r\n```\r\nDone {x}."),
    ("````json\n", "\n````"),
    ("<think>{'a': [</think>\n", ""),
    ("<answer>", "</answer>"),
    (fence(DRAFT) + "Final:\n```json\n", "\n```\n" + fence("x = {}", "python")),
    (f"Like {DRAFT}, so `", "`."),
]


def some_text(rng):
    return "".join(rng.choices(PIECES, k=rng.randrange(5)))


def some_value(rng, depth=0):
    kind = rng.randrange(2 if depth == 0 else 4 if depth < 3 else 2) + (2 if depth >= 3 else 0)
    if kind == 0:
        return {some_text(rng): some_value(rng, depth + 1) for _ in range(rng.randrange(4))}
    if kind == 1:
        return [some_value(rng, depth + 1) for _ in range(rng.randrange(4))]
    return some_text(rng) if kind == 2 else rng.choice([True, False, None, -7, 1.5, 1e30])


def documents(count):
    rng = random.Random(5)
    for _ in range(count):
        value = some_value(rng)
        yield value, json.dumps(value, ensure_ascii=False, indent=rng.choice([None, 2]))


@pytest.mark.parametrize("repair", [False, True])
@pytest.mark.parametrize(("before", "after"), WRAPPINGS)
def test_any_value_in_any_wrapping_comes_back_equal(before, after, repair):
    for value, text in documents(300):
        assert outcome(before + text + after, repair=repair) == value, text


@pytest.mark.parametrize("repair", [False, True])
@pytest.mark.parametrize("before", [before for before, _ in WRAPPINGS])
def test_no_proper_prefix_passes(before, repair):
    for _, text in documents(40):
        for end in range(1, len(text)):
            assert outcome(before + text[:end], repair=repair) == "truncated", text[:end]


@pytest.mark.parametrize("repair", [False, True])
@pytest.mark.parametrize("wrap", ["{}", "Here: {} Done.", "```json\n{}\n```"])
@pytest.mark.parametrize(
    "text",
    [
        '{name: "Ara", geo: {lat: 34}}, age: 3}',
        '{name: "Ara"},\n  age: 3,\n  tags: ["a"]\n}',
        '{"name": "Ara"} age: 3}',
        '{"name": "Ara"}, age: three}',
        "{“name”: “Ara”}, “age”: 3}",
        '{"name": "Ara"}, 3]',
        '["a", "b"], "c", "d"]',
        '["a", "b"] "c"]',
        "[1, 2], 3, null]",
        '[{"name": "Ara"}], {"name": "Bo"}]',
        '[["a"]], ["b"]]',
        '["a"], b, c]',
    ],
)
def test_a_document_that_closed_early_is_broken(text, wrap, repair):
    assert outcome(wrap.format(text), repair=repair) == "syntax"


@pytest.mark.parametrize(
    "after", [", as asked.", ", note: it is a guess.", ', "Ara" being the name [1].', ", 3 in all"]
)
def test_prose_after_a_comma_is_no_member(after):
    assert outcome(f"It is {GOOD}{after}", **ASKED) == ANSWER


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("analysisMaybe ", "assistantfinal"),
        ("analysis", ".assistantcommentary"),
        ("Maybe ", " is fine.assistantfinal"),
        ("<|think|>", "<|/think|>"),
        ("<|think|>", "<|end|><|begin|>assistant<|content|>"),
        ("<analysis>", "</analysis>"),
        ("<Reflection>", "</Reflection>"),
        ("/think\n", "<|im_end|>\n<|im_start|>assistant\n"),
        ("Steps: ", "\n[BEGIN FINAL RESPONSE]\n"),
    ],
)
def test_more_kinds_of_reasoning_hold_no_answer(opening, closing):
    assert outcome(opening + DRAFT + closing + "Which one?") == "no_json"
    assert outcome(opening + fence(DRAFT) + closing + GOOD) == ANSWER


def test_the_word_analysis_alone_opens_no_reasoning():
    assert outcome("analysisMaybe " + DRAFT) == "no_json"
    assert outcome("analysis: " + GOOD) == outcome("analysis of it " + GOOD) == ANSWER
