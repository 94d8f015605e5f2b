"""Conversations as the model APIs write them, in the shapes of the SDKs' own types."""

import json

import pytest

from hangyeol import HangyeolError, clarify

NOTICE = "화요일 오전에는 본관 승강기를 점검하오니 별관이나 계단을 이용해 주시기 바랍니다."
URL = "https://example.com/a.png"


def user(*parts):
    return {"role": "user", "content": [*parts]}


def text(words, kind="text"):
    return {"type": kind, "text": words}


def sources(result):
    return [each.get("turn", each.get("document")) for each in result["resolved"]]


IMAGES = [
    {"type": "image_url", "image_url": {"url": URL}},
    {"type": "input_image", "image_url": URL, "detail": "auto"},
    {"type": "image", "source": {"type": "url", "url": URL}},
    {"inlineData": {"mimeType": "image/png", "data": "AA=="}},
]
FILES = [
    {"type": "file", "file": {"filename": "약관.pdf", "file_data": "AA=="}},
    {"type": "input_file", "filename": "약관.pdf", "file_id": "f"},
    {"type": "document", "title": "약관.pdf", "source": {"type": "url", "url": URL}},
    {"file_data": {"mime_type": "application/pdf", "display_name": "약관.pdf"}},
]
CALL = {"type": "tool_use", "id": "a", "name": "notice", "input": {}}
RESULT = {"type": "tool_result", "tool_use_id": "a", "content": [text(NOTICE)]}
CALLS = [
    [{"role": "assistant", "tool_calls": []}, {"role": "tool", "content": NOTICE}],
    [{"type": "function_call", "name": "a"}, {"type": "function_call_output", "output": NOTICE}],
    [{"role": "assistant", "content": [text("찾아보겠습니다."), CALL]}, user(RESULT)],
    [
        {"role": "model", "parts": [{"functionCall": {"name": "a"}}]},
        {"role": "user", "parts": [{"functionResponse": {"response": {"body": NOTICE}}}]},
    ],
]


@pytest.mark.parametrize("image", IMAGES)
def test_an_image_is_a_document_with_nothing_to_quote(image):
    result = clarify([user(image, text("이 사진 어디야?"))])
    assert (sources(result), result["prompt"]) == (["사진 1"], "이 사진 어디야?")


@pytest.mark.parametrize("file", FILES)
def test_a_file_keeps_its_name(file):
    assert sources(clarify(messages=[user(file, text("이거 요약해줘"))])) == ["약관.pdf"]


def test_a_text_document_goes_into_the_prompt():
    file = {"type": "document", "source": {"type": "text", "data": NOTICE}}
    assert NOTICE in clarify([user(file, text("요약해줘"))])["prompt"]


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("pointer", ["그거", "아까 그거"])
def test_a_tool_result_is_a_result(call, pointer):
    result = clarify([user(text("새 공지 가져와")), *call, user(text(f"{pointer} 요약해줘"))])
    assert sources(result) == [2]
    assert NOTICE in result["prompt"]


def test_a_result_may_share_a_message_with_the_request():
    asked = [user(text("새 공지 가져와")), {"role": "assistant", "content": [CALL]}]
    assert NOTICE in clarify([*asked, user(RESULT, text("그거 요약해줘"))])["prompt"]


def test_a_new_image_outranks_the_old_one_and_its_answer():
    asked = user(IMAGES[0], text("이 사진 설명해줘"))
    answer = {"role": "assistant", "content": "바닷가에 개 한 마리가 앉아 있습니다."}
    assert sources(clarify([asked, answer, asked])) == ["사진 2"]
    assert sources(clarify([asked, answer, user(IMAGES[0], text("이것도 설명해줘"))])) == ["사진 2"]


def test_one_of_two_images_that_came_together_is_asked_for():
    [question] = clarify([user(*IMAGES[:2], text("이 사진 설명해줘"))])["questions"]
    assert question["options"] == ["사진 1", "사진 2"]


def test_an_image_may_follow_its_words_but_never_repeats_an_answered_request():
    asked, image = user(text("이 사진 설명해줘")), user(IMAGES[0])
    assert sources(clarify([asked, image])) == ["사진 1"]
    with pytest.raises(HangyeolError) as caught:
        clarify([asked, {"role": "assistant", "content": "네"}, image])
    assert caught.value.code == "empty_input"


def test_an_sdk_object_is_taken_as_it_is():
    types = pytest.importorskip("openai.types.chat")
    reply = types.ChatCompletionMessage(role="assistant", content=NOTICE)
    assert sources(clarify([user(text("점검 공지 써줘")), reply, user(text("줄여줘"))])) == [1]


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ({}, "invalid_input"),
        ({"request": "가", "messages": [user(text("가"))]}, "invalid_input"),
        ({"messages": "가"}, "invalid_input"),
        ({"messages": [3]}, "invalid_input"),
        ({"messages": []}, "empty_input"),
        ({"messages": [{"role": "assistant", "content": "가"}]}, "empty_input"),
    ],
)
def test_bad_input_is_refused(given, code):
    with pytest.raises(HangyeolError) as caught:
        clarify(given)
    assert caught.value.code == code


def test_the_command_takes_the_bare_array_and_a_sentence_in_brackets(cli):
    done = cli("clarify", stdin=json.dumps([user(text("요약해줘"))]))
    assert (done.returncode, json.loads(done.stdout)["request"]) == (3, "요약해줘")
    assert json.loads(cli("clarify", stdin="[공지] 휴무 [초안]").stdout)["request"].startswith(
        "[공지]"
    )
