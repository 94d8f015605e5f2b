"""Each kind of reference and outside action, in the wordings that must and must not ask."""

import pytest

from hangyeol import clarify


def talk(*contents):
    roles = ("user", "assistant")
    return {"context": [{"role": roles[n % 2], "content": c} for n, c in enumerate(contents)]}


def files(*names):
    return {"documents": [{"name": name, "content": "본문"} for name in names]}


MARCH, APRIL, MAY = "3월_일지.hwp", "4월_일지.hwp", "5월_일지.hwp"
SCENES = {
    "nothing": {},
    "logs": files(MARCH, APRIL, MAY),
    "lease": files("계약서.pdf"),
    "texts": talk(
        "인사말 써줘", "환영합니다.", "공지도 써줘", "쉽니다.", "편지도 써줘", "고맙습니다."
    ),
    "poems": talk("가을 시 써줘", "낙엽", "봄 시도 써줘", "꽃", "사직서도 써줘", "사직합니다."),
    "mail": talk("사과 메일 써줘", "납기가 늦어 죄송합니다."),
    "names": talk("카페 이름 세 개 추천해줘", "1. 달빛\n2. 모퉁이\n3. 온기"),
    "cars": talk("SUV 뭐 있어?", "투싼, 스포티지, 토레스가 있습니다."),
    "topics": talk("논문 주제 좀 던져줘", "첫째, 수면. 둘째, 소비. 셋째, 몰입."),
    "fact": talk("광합성이 뭐야?", "식물이 빛, 물, 공기로 양분을 만드는 과정입니다."),
    "club": talk("건배사 써줘", "위하여!", "회칙 초안도 잡아 줘", "회비는 2만 원이다."),
    "quiz": talk("통계 퀴즈 내줘", "1. 평균을 구하시오.\n2. 분산을 구하시오."),
    "gym": talk("홈트 루틴 짜줘", "1. 스쿼트 20회\n2. 플랭크 1분"),
    "rules": files("취업규칙.pdf", "출장규정.pdf"),
    "filed": files("회의록.txt", "견적서.xlsx") | talk("회의록 요약해줘", "출시는 5월입니다."),
    "read": talk("이거 읽어봐: 우리 회사는 가구를 만듭니다.", "네, 읽었습니다."),
}


def rows(table):
    return [(*row[:-1], request) for row in table for request in row[-1].split(" | ")]


ASKS = [
    ("logs", "이 학생 글에 피드백 써 주세요 | 이분 어때요 | 일지 보고 소견서 써줘"),
    ("logs", "이 파일 두 줄로 요약해줘 | 이 파일 오타 다 고쳐줘 | 두 파일 비교해줘"),
    ("logs", "네번째 파일 요약해줘 | 다른 파일 요약해줘 | 3, 4월 일지 요약해줘"),
    ("logs", "이 파일 요약해줘\n감사합니다 | 안녕하세요\n그 문서 요약해줘"),
    ("lease", "두번째 파일 요약해줘 | 첨부한 이력서 검토해줘 | 두 파일 비교해줘"),
    ("texts", "아까꺼 영어로 | 앞에꺼 짧게 해줘 | 아깐 그거 다듬어줘 | 쫌전에 그거 줄여줘"),
    ("texts", "써줬던 거 고쳐줘 | 오전에 쓴 거 고쳐줘 | 아까 말야 그거 줄여줘 | 아까꺼랑 합쳐줘"),
    ("texts", "그 계약서 요약해줘 | 보고서 더 짧게 고쳐줘 | 그거 말고 딴 거 줄여줘"),
    ("texts", "제가 지금 회의 중이라 정신이 없습니다. 아까 그거 개조식으로 바꿔 주세요"),
    ("poems", "아까 그 시 고쳐줘 | 시 블로그에 올려줘"),
    ("names", "그 이름으로 메뉴판 표로 만들어줘 | 방금 말한 이름으로 로고 만들어줘"),
    ("names", "엄마한테 보내줘 | 그걸로 할게"),
    ("cars", "그 차 연비 어때? | 그걸로 견적 내줘 | 예약해줘"),
    ("topics", "그 주제로 목차 잡아줘"),
    ("mail", "이거 나가게 해줘 | 메일 날려줘 | 발송 버튼 눌러줘 | 3시에 보내줘"),
    ("mail", "담당자한테 보내줘 | 다른 거래처에도 보내줘 | 첨부파일 요약해줘 | 올린 사진 설명해줘"),
    ("nothing", "파일 삭제해줘 | 그 글 내려줘 | 엄마한테 돈 보내줘 | 입금 처리 부탁해요"),
    ("nothing", "엄마한테 3시까지 송금해줘 | 그 상품 주문해줘 | 파일 김 대리한테 보내줘"),
    ("nothing", "업로드한 녹취록으로 회의록 작성해줘 | 캡처 보고 원인 알려줘"),
    ("club", "회칙은 좋은데 건배사가 밋밋해. 고쳐줘 | 건배사가 밋밋하네. 이거 고쳐줘"),
    ("club", "건배사를 읽어 보니 어색해. 이거 다듬어줘 | 건배사 짧네. 이거에 한 줄 추가해줘"),
    ("filed", "견적서가 이상하네. 그거 고쳐줘"),
    ("quiz", "그 문제가 너무 쉬워 | 그 문제 표로 바꿔줘"),
    ("poems", "시가 좀 밋밋하네. 고쳐줘"),
    ("quiz", "그 문제 어렵게 고쳐줘 | 이 문항 바꿔줘 | 아까 그 질문 답이 뭐야?"),
    ("gym", "그 운동 쉬운 걸로 바꿔줘 | 그 동작 어떻게 해?"),
    ("rules", "이 규정 쉽게 풀어줘 | 규정 하나 요약해줘"),
    ("texts", "마무리 인사 바꿔줘 | 문장 하나만 고쳐줘"),
    ("lease", "계약서 번역해줘 | 조항 두 개만 고쳐줘"),
    ("mail", "위에 보고해줘 | 띄워줘 | 센드 | 걔한테 찔러줘 | 거기에 박아줘"),
    ("mail", "그분한테 보내기 전에 다듬어줘"),
    ("nothing", "세줄요약좀 | 3줄요약 | 보고서 그거 어때?"),
    ("lease", "이거 어케좀 해줘 | 이거 어캐 해줘 | 계약서 한 조항만 좀 더 쉽게 써줘"),
    ("lease", "이거 필요 없으면 지워줘 | 계약서에서 필요 없어 보이는 거 지워줘 | 알아서 지워줘"),
    ("lease", "계약서 필요 없는지 보고 지워줘"),
    ("texts", "아까 그거 더 웃긴 버전 있으면 좋겠다"),
    ("names", "그 이름 영어 버전도 필요해"),
    ("nothing", "이거 번역점 | 요약점요"),
]
TAKES = [
    ("texts", ["편지"], "그거 영어 버전도 필요해 | 방금 거 밝은 느낌으로 가능할까요 | 이거 별로"),
    ("texts", ["공지"], "공지에 날짜도 적어줘 | 공지에 금요일이라고 써줘 | 공지를 영어로도 적어줘"),
    ("texts", ["공지"], "공지 세 줄로 써줘 | 공지 영작 좀 | 두번째 거 영어 버전도 필요해"),
    ("texts", [], "엄마한테 편지 짧게 써줘 | 휴무 공지 영어로 써줘 | 편지 하나 짧게 써줘"),
    ("texts", ["공지"], "공지 끝에 연락처 적어줘 | 공지 영어 버전도 필요해"),
    ("texts", ["공지"], "공지 영어로도 가능? | 공지 더 따뜻한 느낌으로 가능할까요"),
    ("texts", [], "공지에 대해 글 써줘 | 공지에 쓸 표어 써줘 | 편지에 답장 써줘"),
    ("nothing", [], "그거 참 큰일이네 | 이거 야단났네"),
    ("lease", ["계약서.pdf"], "이거 요약점 | 이거 필요 없으니 지워줘 | 이거 안 쓰니까 삭제해줘"),
    ("lease", ["계약서.pdf"], "계약서에 한 조항만 더 써줘"),
    ("texts", ["공지"], "공지가 길어. 그거 설명해줘 | 공지문이 딱딱하네 그거 고쳐줘"),
    ("club", ["건배사"], "건배사가 밋밋하네. 고쳐 봐 | 고쳐줘. 건배사가 밋밋해 | 건배사가 길어"),
    ("club", ["건배사"], "건배사가 길어. 그거 줄여줘 | 건배사가 밋밋해. 더 웃긴 걸로 써줘"),
    ("club", ["건배사"], "건배사가 좀 밋밋하네요.\n더 웃기게 고쳐 주세요"),
    ("club", ["회칙"], "건배사처럼 짧게 해줘 | 건배사보다 짧게 줄여줘"),
    ("club", ["건배사", "회칙"], "건배사랑 회칙 합쳐줘"),
    ("quiz", ["통계 퀴즈"], "그 퀴즈 어렵게 고쳐줘 | 그 문제들 어렵게 고쳐줘"),
    ("quiz", ["분산을 구하시오."], "그 분산 문제 고쳐줘"),
    ("rules", ["출장규정.pdf"], "출장 규정 요약해줘 | 이 출장규정 요약해줘"),
    ("mail", ["사과 메일"], "보내기 전에 맞춤법 봐줘 | 올리기 전에 검토해줘 | 표로 띄워줘"),
    (
        "nothing",
        [],
        "연말정산 그거 언제 해요? | 고양이한테 좋은 음식 알려줘 | 신입한테 줄 과제 알려줘",
    ),
    ("logs", [MARCH], "첫번째 파일 요약해줘 | 맨앞에꺼 요약해줘 | 3월 일지 보고 소견서 써줘"),
    ("logs", [APRIL], "2번파일 요약 | 가운데 파일 요약해줘 | 4월꺼 요약좀"),
    ("logs", [APRIL], "끝에서 두 번째 파일 요약해줘"),
    ("logs", [MARCH, MAY], "첫번째랑 세번째 파일 비교해줘 | 3월이랑 5월 일지 비교해줘"),
    ("logs", [APRIL, MAY], "첫번째 파일 빼고 다 요약해줘"),
    ("logs", [MARCH, APRIL, MAY], "세 파일 다 요약해줘 | 이 파일들 정리해줘 | 각각 요약해줘"),
    ("lease", ["계약서.pdf"], "이 계약 괜찮아? | 올린 거 요약해줘"),
    ("texts", ["인사말"], "맨 위에 거 줄여줘 | 그거 말고 인사말 줄여줘 | 인사말 그거 줄여줘"),
    ("texts", ["공지"], "가운데 거 줄여줘 | 두번째꺼 줄여줘"),
    ("texts", ["편지"], "마지막 줄 빼줘 | 반말 말고 존댓말로 | 이모지 넣어서 다시"),
    ("names", ["모퉁이"], "1번 말고 2번으로 슬로건 써줘 | 가운데 거로 슬로건 써줘"),
    ("names", ["달빛"], "뒤에서 세번째 걸로 슬로건 써줘"),
    ("cars", ["스포티지"], "두번째 차 연비 어때?"),
    ("topics", ["소비"], "두번째 주제로 목차 잡아줘"),
    ("mail", ["사과 메일"], "격식 좀 올려줘 | 첨부 파일 확인해 달라는 말 넣어줘"),
    ("mail", ["사과 메일"], "김민수 대리한테 보내줘 | 이 과장님께 보내줘"),
    ("nothing", [], "엄마한테 5만원 송금해줘 | temp.log 삭제해줘 | 주말 잘 보내"),
    ("nothing", [], "첨부파일 용량 제한이 얼마야? | 결제 완료 안내 문자 부탁해"),
    ("names", [], "저 프리랜서인데 세금 얼마 떼요? | 세종대왕과 그 업적을 설명해 주세요"),
]


@pytest.mark.parametrize(("scene", "text"), rows(ASKS))
def test_it_asks(scene, text):
    assert clarify(text, **SCENES[scene])["decision"] == "ask"


@pytest.mark.parametrize(("scene", "values", "text"), rows(TAKES))
def test_it_takes_just_what_is_meant(scene, values, text):
    result = clarify(text, **SCENES[scene])
    assert (result["decision"], [r["value"] for r in result["resolved"]]) == ("proceed", values)


def test_commas_in_an_explanation_make_no_options():
    assert clarify("그거 어디서 일어나?", **SCENES["fact"])["decision"] == "proceed"


def test_an_acknowledgement_does_not_replace_the_pasted_text():
    assert "가구를 만듭니다" in clarify("그거 요약해줘", **SCENES["read"])["prompt"]


def test_a_doubtful_thing_is_offered_and_then_taken():
    request, scene = "첨부한 이력서 검토해줘", SCENES["lease"]
    assert clarify(request, **scene)["questions"][0]["options"] == ["계약서.pdf"]
    result = clarify(request, **scene, answers=[{"id": "q1", "answer": 1}])
    assert result["resolved"][0]["document"] == "계약서.pdf"
