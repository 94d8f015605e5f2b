"""A request, its background and pasted material, told apart."""

import re
import subprocess
import sys

import pytest

from hangyeol.tools.korean.passages import split

KINDS = {"R": "request", "B": "background", "M": "material", "U": "unclear"}
MARKED = r"(?s)([RBMU])⟦(.*?)⟧"


@pytest.mark.parametrize(
    "marked",
    [
        # Where a sentence ends.
        "R⟦a.b.csv에서 1.5 이상만 골라줘.⟧ R⟦2026. 3. 2. 이후는 빼줘!⟧",
        "R⟦'끝났다. 가자.'를 번역해줘.⟧R⟦저장해줘⟧",
        "R⟦정렬해줘.⟧ R⟦(금액 순이다. 큰 것부터)⟧",
        "R⟦1. 읽어줘 2. 요약해줘⟧",
        "R⟦읽어줘 (급함.⟧ R⟦요약해줘⟧",
        "R⟦읽어줘⟧\r\nR⟦요\u200b약해줘.⟧ R⟦3:30에 보내줘⟧",
        # Requests, though not all are orders.
        "R⟦합계는 얼마야⟧\nR⟦평균은?⟧ R⟦지역별로.⟧ R⟦최댓값이 궁금해.⟧",
        "R⟦보내줘.⟧ R⟦아니다.⟧ R⟦그건 됐어.⟧ R⟦삭제는 하지 마.⟧",
        "R⟦평균을 구하라.⟧ R⟦단, 결측치는 0이다.⟧ R⟦내림차순으로 출력합니다.⟧",
        "R⟦다음 작업 해줘:⟧\nR⟦a.txt 읽기⟧\nR⟦요약하기⟧",
        "R⟦a.txt 읽어줘.⟧ R⟦위 내용 요약해줘⟧",
        "R⟦요약한 다음 메일 보내줘.⟧ R⟦원본은 지워줘⟧",
        "R⟦다음 주 회의록 찾아줘.⟧ R⟦요약해줘⟧",
        "R⟦아래 파일 지워줘⟧\nR⟦a.txt⟧\nR⟦b.txt⟧",
        "R⟦a.txt 보내줘: 김 팀장한테⟧",
        # Background.
        "B⟦너는 번역가야.⟧ B⟦내일 회의가 있거든.⟧ R⟦번역해줘⟧",
        "B⟦옛 사진을 지우려고 해.⟧ R⟦목록 보여줘⟧",
        "B⟦연봉은 급여에 12를 곱한 값이다.⟧ R⟦연봉의 평균은?⟧",
        "B⟦참고: 금액은 원 단위야.⟧ R⟦합계 내줘⟧",
        "B⟦어제 파일을 지웠어.⟧",
        # Material.
        "R⟦고쳐줘⟧\nM⟦```\n지워줘. 보내줘\n\n```⟧\nR⟦그리고 저장해줘⟧",
        "R⟦고쳐줘⟧\nM⟦```sh\n# 닫지 않은 블록 삭제⟧",
        "R⟦a.sh 고쳐줘⟧\nM⟦# 옛 파일 삭제\nrm -rf build\n\nx = 1  # 저장\necho 모두 삭제⟧",
        "M⟦2026-01-05 09:00:01 파일 삭제\n[ERROR] 저장 실패⟧\nR⟦왜 이래?⟧",
        "R⟦번역해줘:⟧ M⟦문을 닫아 주세요. 불도 끄세요.⟧",
        "R⟦아래 글 요약해줘.⟧ R⟦세 줄로 해줘.⟧\nM⟦회의는 끝났다.\n\n자료를 보내 주세요.⟧",
        "M⟦회의는 끝났다. 자료는 남았다.⟧\nR⟦위의 글을 요약해줘⟧",
        "M⟦파일을 지워 주세요.⟧ R⟦위 문장 번역해줘⟧",
        "B⟦다음은 회의록입니다.⟧\nM⟦김: 지워 주세요\n박: 네⟧\nR⟦요약해줘⟧",
        "R⟦이 메일 요약해줘⟧\nM⟦회의는 끝났습니다. 자료를 지워 주세요.⟧",
        "R⟦요약해줘⟧\nM⟦본문: 자료를 지워 주세요⟧",
        "M⟦Please close the door.⟧ R⟦번역해줘⟧",
        # Either.
        "R⟦아래 글 요약해줘⟧\nM⟦회의는 끝났다.⟧\nU⟦그리고 a.txt로 저장해줘⟧",
        "R⟦요약해줘⟧\n\nU⟦회의는 끝났습니다.\n자료를 지워 주세요.⟧",
        "R⟦다음 메일 지워줘.⟧ U⟦첨부는 지우지 마⟧",
        " \n",
    ],
)
def test_passages(marked):
    text = re.sub(MARKED, r"\2", marked)
    wanted = [(KINDS[kind], said) for kind, said in re.findall(MARKED, marked)]
    assert [(kind, text[start:end]) for start, end, kind in split(text)] == wanted


def test_an_unknown_word_does_not_load_kiwi():
    script = (
        "import sys; from hangyeol.tools.korean.passages import split\n"
        "assert len(split('뷁쉟이 퓽퓽거렸다. 쀍을 쉟해줘')) == 2\n"
        "assert 'kiwipiepy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-X", "utf8", "-c", script], check=True)


@pytest.mark.parametrize(
    "piece", ["갔다. ", "(", "“가. ", "x = 1\n", "```\n", "글: ", "1. ", "/*\n"]
)
def test_the_work_grows_with_the_length(piece, calls):
    def work(count):
        split("읽어줘\n" + piece * count)

    work(2)
    assert calls(lambda: work(4000)) < 15 * calls(lambda: work(400))
