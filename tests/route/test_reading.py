"""What route makes of each kind of value, and what holds it back."""

import pytest

import hangyeol

NOW = "2026-03-04T10:20"  # a Wednesday


def tool(name, description, required, **properties):
    schemas = {
        key: {"type": "string", "description": value} if isinstance(value, str) else value
        for key, value in properties.items()
    }
    parameters = {"type": "object", "properties": schemas, "required": required.split()}
    return {"name": name, "description": description, "parameters": parameters}


def whole(description):
    return {"type": "integer", "description": description}


DAY = {"type": "string", "format": "date"}
ITEM = {
    "type": "object",
    "properties": {"name": {"type": "string", "description": "상품명"}, "quantity": whole("수량")},
    "required": ["name"],
}
TOOLS = [
    tool(
        "wire_money", "돈을 송금한다.", "to amount", to={"type": "string"}, amount=whole("금액(원)")
    ),
    tool("set_timer", "타이머를 설정한다.", "seconds", seconds=whole("")),
    tool(
        "book_hotel",
        "Book a hotel room.",
        "city checkin checkout",
        city="City",
        checkin=DAY,
        checkout=DAY,
        breakfast={"type": "boolean", "description": "Include breakfast"},
    ),
    tool(
        "add_event",
        "일정을 추가한다.",
        "title start",
        title="제목",
        start={"type": "string", "format": "date-time"},
    ),
    tool(
        "list_expenses",
        "지출 내역을 조회한다.",
        "from to",
        **{"from": "YYYYMMDD", "to": "YYYYMMDD"},
    ),
    tool(
        "add_to_basket",
        "장바구니에 상품을 담는다.",
        "items",
        items={"type": "array", "items": ITEM},
    ),
    tool("send_sms", "문자를 보낸다.", "recipient body", recipient="받는 사람", body="내용"),
    tool(
        "set_fan",
        "선풍기를 설정한다.",
        "speed",
        speed={"enum": ["s1", "s2"], "description": "s1=미풍, s2=강풍"},
    ),
]


def route(text, **options):
    return hangyeol.route(text, TOOLS, **{"now": NOW} | options)


@pytest.mark.parametrize(
    ("text", "name", "arguments"),
    [
        ("동생한테 삼만 오천원 부쳐줘", "wire_money", {"to": "동생", "amount": 35000}),
        ("월세 내야 하는데 민준이한테 40만 보내줘", "wire_money", {"to": "민준", "amount": 400000}),
        ("타이머 한 시간 반", "set_timer", {"seconds": 5400}),
        (
            "부산 호텔 4월 2일부터 2박 조식 없이 예약해줘",
            "book_hotel",
            {"city": "부산", "checkin": "2026-04-02", "checkout": "2026-04-04", "breakfast": False},
        ),
        (
            "내일 치과 3시 일정 넣어줘",
            "add_event",
            {"title": "치과", "start": "2026-03-05T15:00:00"},
        ),
        ("12월 지출 내역 보여줘", "list_expenses", {"from": "20251201", "to": "20251231"}),
        ("어제 지출 내역", "list_expenses", {"from": "20260303", "to": "20260303"}),
        (
            "장바구니에 두부 2개 양파 3개 담아줘",
            "add_to_basket",
            {"items": [{"name": "두부", "quantity": 2}, {"name": "양파", "quantity": 3}]},
        ),
        (
            "누나한테 '비 오면 나가지 마'라고 문자 보내줘",
            "send_sms",
            {"recipient": "누나", "body": "비 오면 나가지 마"},
        ),
        ("선풍기 강풍으로 해줘", "set_fan", {"speed": "s2"}),
    ],
)
def test_a_call(text, name, arguments):
    assert route(text)["calls"] == [{"name": name, "arguments": arguments}]
    assert route(text)["decision"] == "call"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("동생한테 3만원 보내지 마", "prohibition"),
        ("월급 들어오면 동생한테 3만원 보내줘", "condition"),
        ("어제 동생한테 3만원 보냈어", "statement"),
        ("엄마가 동생한테 3만원 보내달래", "statement"),
        ("동생 말고 3만원 보내줘", "ruled_out"),
        ("동생한테 3만원 보내줘. 아 아니다", "taken_back"),
        ("금요일에 동생한테 3만원 보내줘", "leftover"),
        ("동생한테 3만원 보내줘 내일", "leftover"),
        ("내일 동생한테 3만원 보내줘", "leftover"),
        ("동생한테 3만원 보낼까?", "unsure"),
        ("한시간뒤에 동생한테 3만원 보내줘", "leftover"),
        ("나중에 동생한테 3만원 보내줘", "leftover"),
        ("동생이 3만원 보내줘", "leftover"),
        ("타이머 10분 취소해줘", "other_action"),
        ("동생한테 송금하려고 했는데 그냥 내가 할게", "statement"),
        ("장바구니에 두부랑 양파 3개 담아줘", "unclear_value"),
        ("내일 7시 동창회 일정 넣어줘", "leftover"),
    ],
)
def test_a_pass(text, code):
    routing = route(text)
    assert (routing["decision"], routing["calls"], routing["reason"]["code"]) == ("pass", [], code)


def test_two_requests_give_two_calls_in_order():
    routing = route("타이머 3분 맞추고 선풍기 미풍으로 바꿔줘")
    assert [call["arguments"] for call in routing["calls"]] == [{"seconds": 180}, {"speed": "s1"}]


def test_a_moment_has_a_zone_only_if_now_has_one():
    [call] = route("내일 오후 2시 회식 일정 추가해줘", now=NOW + "+09:00")["calls"]
    assert call["arguments"]["start"] == "2026-03-05T14:00:00+09:00"


def test_an_answer_completes_the_request_and_a_refusal_does_not():
    asked = route("동생한테 송금해줘")
    assert (asked["missing"], asked["question"]) == (["amount"], "금액을 알려 주세요.")
    context = [
        {"role": "user", "content": "동생한테 송금해줘"},
        {"role": "assistant", "content": asked["question"]},
    ]
    [call] = route("2만원이요", context=context)["calls"]
    assert call["arguments"] == {"to": "동생", "amount": 20000}
    assert route("2만원 보내지 마", context=context)["decision"] == "pass"


def logged(text, speed):
    return {"text": text, "name": "set_fan", "arguments": {"speed": speed}}


def test_two_lines_teach_a_code_and_one_odd_line_teaches_none():
    lines = [logged("선풍기 뽀송으로 해줘", "s1"), logged("선풍기 뽀송 설정", "s1")]
    odd = logged("뽀송으로 선풍기 바꿔", "s2")
    text = "선풍기 뽀송으로 맞춰줘"
    assert route(text, learn=[odd, odd])["decision"] == "pass"
    assert route(text, learn=[*lines, odd])["calls"][0]["arguments"] == {"speed": "s1"}


def test_one_line_teaches_no_verb_for_moving_money():
    odd = {
        "text": "형한테 만원 꿔줘",
        "name": "wire_money",
        "arguments": {"to": "형", "amount": 10000},
    }
    assert route("동생한테 3만원 꿔줘", learn=[odd])["decision"] == "pass"
