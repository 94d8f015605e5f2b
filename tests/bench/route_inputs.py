"""An assistant's 20 tools with a request for each, and larger lists and logs made from them."""

from itertools import cycle, islice, product

TEXT, WHOLE = {"type": "string"}, {"type": "integer"}
DAY, MOMENT = TEXT | {"format": "date"}, TEXT | {"format": "date-time"}
NOW = "2026-03-02T09:30"


def tool(name: str, description: str, **arguments: tuple[dict, str]) -> dict:
    properties = {key: kind | {"description": said} for key, (kind, said) in arguments.items()}
    parameters = {"type": "object", "properties": properties, "required": list(arguments)}
    return {"name": name, "description": description, "parameters": parameters}


def one_of(*values: str) -> dict:
    return TEXT | {"enum": list(values)}


APP = {
    "엄마한테 5만원 보내줘": tool(
        "transfer", "돈을 송금한다", to=(TEXT, "받는 사람"), amount=(WHOLE, "금액 (원)")
    ),
    "잔액 얼마 남았어?": tool("get_balance", "계좌의 잔액을 조회한다"),
    "카드 잃어버렸는데 정지해 주세요": tool("freeze_card", "카드를 정지한다"),
    "내일 부산 날씨 어때?": tool(
        "get_weather", "Get the weather forecast", city=(TEXT, "City"), date=(DAY, "Day")
    ),
    "내일 오전 7시에 알람 맞춰줘": tool("set_alarm", "알람을 맞춘다", time=(MOMENT, "시각")),
    "타이머 한 시간 반 설정해줘": tool("set_timer", "Set a timer", minutes=(WHOLE, "Minutes")),
    "금요일 오후 3시에 치과 일정 잡아줘": tool(
        "create_event", "일정을 등록한다", title=(TEXT, "제목"), start=(MOMENT, "시작 시각")
    ),
    "모레 일정 보여줘": tool("list_events", "List calendar events", date=(DAY, "Day")),
    '민수한테 "곧 도착해"라고 문자 보내줘': tool(
        "send_message", "문자를 보낸다", to=(TEXT, "받는 사람"), body=(TEXT, "내용")
    ),
    "김 팀장님한테 전화 걸어줘": tool("make_call", "전화를 건다", contact=(TEXT, "연락처 이름")),
    "거실 불 좀 꺼줘": tool(
        "set_light",
        "조명을 켜거나 끈다",
        room=(one_of("living", "bed"), "방: living=거실, bed=침실"),
        power=(one_of("on", "off"), "전원"),
    ),
    "온도 24도로 맞춰줘": tool("set_temperature", "온도를 설정한다", degrees=(WHOLE, "온도")),
    "아이유 노래 틀어줘": tool("play_music", "음악을 재생한다", artist=(TEXT, "가수")),
    "볼륨 30으로 해줘": tool("set_volume", "Set the volume", level=(WHOLE, "Volume level")),
    "토요일에 서울에서 대전 가는 기차 찾아줘": tool(
        "search_trains",
        "기차를 검색한다",
        origin=(TEXT, "출발역"),
        destination=(TEXT, "도착역"),
        date=(DAY, "날짜"),
    ),
    "택시 불러줘": tool("call_taxi", "택시를 호출한다", destination=(TEXT, "목적지")),
    "주문 A1024 취소하지 마": tool("cancel_order", "주문을 취소한다", order_id=(TEXT, "주문 번호")),
    "택배 어디쯤 왔는지 궁금하네": tool("track_parcel", "택배 배송을 조회한다"),
    "장바구니에 우유 두 개 담아줘": tool(
        "add_to_cart", "장바구니에 상품을 담는다", item=(TEXT, "상품"), quantity=(WHOLE, "수량")
    ),
    "비 오면 창문 닫아줘": tool("close_window", "창문을 닫는다"),
}
REQUESTS = list(APP)

OWNERS = "매장 창고 직원 고객 협력사 차량 병원 학교 공장 지점"
THINGS = (
    "계약 점검 청구서 보고서 공지 설문 쿠폰 재고 출입증 정산 "
    "견적 민원 교육 장비 회의 보험 급여 휴가 영수증 게시글"
)
DEEDS = {"get": "조회", "create": "등록", "update": "수정", "delete": "삭제", "approve": "승인"}


def tools(size: int) -> list[dict]:
    """The app's own, and then a back office's."""
    more = (
        tool(
            f"{verb}_record_{number}",
            f"{owner} {thing} {DEEDS[verb]}",
            record_id=(TEXT, f"{thing} 번호"),
            date=(DAY, "기준 날짜"),
        )
        for number, (owner, thing, verb) in enumerate(
            product(OWNERS.split(), THINGS.split(), DEEDS)
        )
    )
    return [*APP.values(), *islice(more, size - len(APP))]


def log(size: int) -> list[dict]:
    """Past calls of four tools, no two of them alike."""
    found = []
    for n, who in zip(range(1, size // 4 + 1), cycle(["엄마", "동생", "민수", "지영", "아빠"])):
        calls = [
            (f"{who}한테 {n}00원 쏴줘", "transfer", {"to": who, "amount": n * 100}),
            (f"{n}분 뒤에 타이머 울려줘", "set_timer", {"minutes": n}),
            (f"주문 B{n} 물러줘", "cancel_order", {"order_id": f"B{n}"}),
            (f"생수 {n}개 담아줘", "add_to_cart", {"item": "생수", "quantity": n}),
        ]
        found += [dict(zip(("text", "name", "arguments"), call, strict=True)) for call in calls]
    return found
