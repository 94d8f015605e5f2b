"""The task prompt holds what the request is about, and otherwise nothing."""

import pytest

from hangyeol import clarify

DRAFT = "월요일은 쉽니다."


def talk(*contents):
    return [{"role": ("user", "assistant")[n % 2], "content": c} for n, c in enumerate(contents)]


@pytest.mark.parametrize(
    "contents",
    [
        ["개업 3주년 감사 인사말 써줘"],
        ["휴무 공지 써줘", DRAFT, "더 짧게", "월요일 휴무.", "처음 거 영어로 번역해줘"],
        ["달의 지름은?", "약 3,474km입니다.", "아침 7시 알람 맞춰줘"],
        ["달의 지름은?", "약 3,474km입니다.", "전세 계약 주의점 정리해줘"],
        ["휴무 공지 써줘. 요일은 반드시 넣어줘", DRAFT, "고양이 수명은 얼마야?"],
        ["앞으로 항상 반말로 해줘", "알겠어.", "그 규칙은 취소할게", "네.", "달의 지름은?"],
        ["앞으로 항상 반말로 해줘", "알겠어.", "이번만 존댓말로 달의 지름 알려줘"],
    ],
)
def test_it_is_the_bare_request(contents):
    assert clarify(talk(*contents))["prompt"] == contents[-1]


def test_defaults_stay_in_the_assumptions():
    assert len(clarify("개업 3주년 감사 인사말 써줘")["assumptions"]) > 1


def test_material_is_called_by_where_it_came_from():
    prompt = clarify(talk("휴무 공지 써줘", DRAFT, "더 길게"))["prompt"]
    assert '## 자료: 앞선 답변\n그때의 요청: "휴무 공지 써줘"' in prompt
    assert prompt.endswith(f"```\n{DRAFT}\n```")


def test_a_reply_that_only_reports_an_addition_keeps_the_text():
    asked = talk("휴무 공지 써줘", DRAFT, "날짜도 넣어줘", "넣었어요.", "영어로 번역해줘")
    assert DRAFT in clarify(asked)["prompt"]


def test_a_rule_for_good_is_repeated():
    prompt = clarify(talk("앞으로 항상 반말로 해줘", "알겠어.", "달의 지름은?"))["prompt"]
    assert '- "앞으로 항상 반말로 해줘"' in prompt


def test_a_yes_carries_the_proposal():
    proposal = "민수에게 3만 원을 보낼까요?"
    assert (
        proposal in clarify(talk("민수한테 3만 원 부쳐줘", proposal, "네 송금해 주세요"))["prompt"]
    )


@pytest.mark.parametrize("yes", ["응 5만 원 보내줘", "응 지워줘", "응 그분한테 보내줘"])
def test_a_yes_to_something_else_is_no_yes(yes):
    asked = talk("송금 도와줘", "민수에게 3만 원을 보낼까요?", yes)
    assert clarify(asked)["decision"] == "ask"


def test_a_long_conversation_still_yields_an_old_result_and_an_old_rule():
    filler = ["농담 하나 해줘", "왕이 넘어지면 킹콩입니다."] * 300
    old = ["앞으로 항상 존댓말로 해줘", "네.", "휴무 공지 써줘", DRAFT, "더 짧게", "월요일 휴무."]
    result = clarify(talk(*filler, *old, *filler, "아까 그 공지 영어로 번역해줘"))
    assert [each["turn"] for each in result["resolved"]] == [605]
    assert "항상 존댓말" in result["prompt"]
