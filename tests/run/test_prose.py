"""검색, 요약, 분석 and 클러스터링, from a sentence to a report."""

import csv
import io
import os
import random
import subprocess
import sys
import threading
import unicodedata
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest

import hangyeol
from hangyeol.tools.run.prose import arxiv, keywords, kmeans
from hangyeol.tools.run.render import as_text
from hangyeol.tools.run.runner import run

FILES = {
    "논문/번역.md": "# 신경망 번역\n\n## 서론\n트랜스포머는 번역 모델의 표준이다. 날씨가 맑았다. "
    "번역 모델은 말뭉치로 학습한다.\n\n"
    "## 결론\n트랜스포머가 번역 품질을 높였다. 비용은 남은 과제다.\n",
    "논문/언어.txt": "언어 모델\n언어 모델은 말뭉치가 클수록 좋다. 트랜스포머를 번역에도 쓴다.\n",
    "논문/토양.txt": "토양 연구\n토양의 수분은 작물을 키운다. 비료가 토양을 바꾼다.\n",
    "논문/작물.txt": "작물 연구\n작물은 비료와 수분이 필요하다. 토양이 작물을 좌우한다.\n",
    "논문/스캔.pdf": "%PDF",
    "메모.txt": "예산 삭감을 논의했다.\n삭감된 예산은 GPT-4 구독료다.\n",
    "고객.csv": '고객번호,나이,소득,가입일\n1,20,"1,000",2026.3.2\n2,21,1100.1,2026-01-05\n'
    "3,60,9000.2,\n4,61,9100,2026-01-05\n5,,50,2026-02-01\n",
}
FEED = """<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>{}</id><title>On
  Noise</title><published>2024-05-01T10:00:00Z</published><summary>Noise helps models.
  We show why.</summary><author><name>A</name></author><author><name>B</name></author>
  </entry></feed>"""


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    folder = tmp_path / "root"
    (folder / "논문").mkdir(parents=True)
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """Stands in for arXiv in every test, so that none can reach the real one."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            fake.queries.append(parse_qs(urlsplit(self.path).query))
            if fake.body is None:
                fake.over.wait()
                return
            self.send_response(fake.status)
            self.end_headers()
            self.wfile.write(fake.body.encode())

        def log_message(self, *arguments):
            pass

    fake = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    fake.queries, fake.over = [], threading.Event()
    fake.status, fake.body = 200, FEED.format("http://arxiv.org/abs/2405.00001v1")
    monkeypatch.setenv("no_proxy", "*")
    fake.pauses = []
    clock = SimpleNamespace(monotonic=lambda: 100.0, sleep=fake.pauses.append)
    monkeypatch.setattr(arxiv, "time", clock)
    monkeypatch.setattr(arxiv, "_ended", 0.0)
    monkeypatch.setattr(arxiv, "ENDPOINT", f"http://127.0.0.1:{fake.server_port}/api/query")
    threading.Thread(target=fake.serve_forever, args=(0.01,), daemon=True).start()
    yield fake
    fake.over.set()
    fake.shutdown()
    fake.server_close()


def do(text, **options):
    return run(hangyeol.parse(text), **options)


def column(report, name):
    assert report["status"] == "done", report
    return [row[name] for row in report["output"]]


def test_papers_are_found_and_summarised_as_csv():
    report = do("CSV로 논문을 찾아서 정리해줘")
    rows = list(csv.DictReader(io.StringIO(report["output"])))
    assert {row["문서"] for row in rows} == {n for n in FILES if "/" in n and "pdf" not in n}
    assert all(row["요약"] for row in rows)
    assert report["steps"][0]["notes"]["skipped"] == "논문/스캔.pdf (unsupported_format)"
    assert report["steps"][1]["notes"]["summary"] == "extractive"
    assert "추출 요약" in report["plan"][1]
    assert "스캔.pdf" in as_text(report)


def test_a_summary_keeps_to_its_length_and_to_the_text():
    lines = do("논문/번역.md를 두 줄로 요약해줘")["output"].splitlines()
    places = [FILES["논문/번역.md"].index(line) for line in lines]
    assert len(places) == 2 and places == sorted(places)
    assert all("번역" in line for line in lines)
    assert 0 < len(do("논문/번역.md를 30자 이내로 요약해줘")["output"]) <= 30
    assert do("논문/번역.md 읽고 결론 요약해줘")["output"].splitlines() == [
        "트랜스포머가 번역 품질을 높였다.",
        "비용은 남은 과제다.",
    ]
    assert len(column(do("논문 폴더의 문서들을 표로 요약해줘"), "요약")) == 4


@pytest.mark.parametrize(
    "text",
    [
        "메모.txt를 영어로 요약해줘",
        "메모.txt를 3자로 요약해줘",
        "메모.txt의 결론을 요약해줘",
        "고객.csv 요약해줘",
        "고객.csv를 나이별로 분석해줘",
        "고객.csv를 9개로 클러스터링해줘",
        "고객.csv를 DBSCAN으로 클러스터링해줘",
        "예산이 없는 문서 찾아줘",
        "pdf 파일 찾아줘",
        "어제 받은 문서 찾아줘",
        "arXiv에서 번역 논문 찾아줘",
    ],
)
def test_what_cannot_be_honoured_is_asked(text):
    assert do(text)["status"] == "needs_answer"


@pytest.mark.parametrize(
    ("text", "files"),
    [
        ("논문 폴더에서 토양 관련 논문 1편 찾아줘", ["논문/토양.txt"]),
        ("예산이 들어간 파일 찾아줘", ["메모.txt"]),
        ('"예산 삭감"을 검색해줘', ["메모.txt"]),
        ('"삭감 예산"을 검색해줘', []),
        ("GPT-4 검색해줘", ["메모.txt"]),
        ("예산이나 품질이 언급된 문서 찾아줘", ["메모.txt", "논문/번역.md"]),
        ("토양에 대한 문서 찾아줘", ["논문/토양.txt", "논문/작물.txt"]),
    ],
)
def test_search(text, files):
    assert column(do(text), "파일") == files


def test_a_summary_leaves_out_code_and_table_rows(root):
    text = "# 설치\n```\n설치 명령을 실행한다.\n```\n| 설치 | 명령 |\n설치는 쉽다.\n"
    (root / "a.md").write_text(text, encoding="utf-8")
    assert do("a.md 요약해줘")["output"] == "설치는 쉽다."


def test_search_says_what_it_skipped(root):
    (root.parent / "밖.txt").write_text("예산", encoding="utf-8")
    (root / "link.txt").symlink_to(root.parent / "밖.txt")
    (root / "loop").symlink_to(root)
    (root / "old.txt").write_text("예산", encoding="cp949")
    (root / "mac.txt").write_text(unicodedata.normalize("NFD", "예산"), encoding="utf-8-sig")
    os.utime(root / "mac.txt", (0, 0))
    report = do("예산에 대한 문서를 최신순으로 찾아줘")
    assert column(report, "파일") == ["메모.txt", "mac.txt"]
    assert report["steps"][0]["notes"]["skipped"].startswith(
        "link.txt (outside_root), loop (linked_folder), old.txt (bad_encoding)"
    )


def test_search_in_one_file_and_on_another_site():
    assert column(do("메모.txt에서 구독료 찾아줘"), "줄") == [2]
    assert column(do("고객.csv에서 나이가 60 이상인 행 찾아줘"), "고객번호") == [3, 4]
    assert do("구글에서 날씨 검색해줘")["steps"][0]["error"]["code"] == "no_connector"


def test_profile(root):
    _, age, income, joined = do("고객.csv 분석해줘")["output"]
    assert (age["빈 칸"], age["평균"], age["중앙값"], age["최빈값"]) == (1, 40.5, 40.5, None)
    assert (income["합계"], income["최솟값"]) == (20250.3, 50)
    assert (joined["최댓값"], joined["고유값 개수"]) == ("2026-03-02", 3)
    assert column(do("고객.csv의 나이 열을 분석해줘"), "열") == ["나이"]
    (root / "b.csv").write_text("값\n1\n미정\n3\n", encoding="utf-8")
    [row] = do("b.csv 분석해줘")["output"]
    assert row["합계"] is None and "row 3" in row["비고"]
    assert do("b.csv를 클러스터링해줘")["steps"][0]["error"]["code"] == "not_a_number"


def test_counts_of_a_text():
    [row] = do("메모.txt 분석해줘")["output"]
    assert (row["단어 수"], row["문장 수"], row["줄 수"]) == (7, 2, 2)
    assert row["핵심어"].startswith("예산(2), 삭감(2)")


def test_clusters_of_rows_and_of_documents():
    report = do("고객.csv를 2개로 클러스터링해줘")
    assert column(report, "군집") == [1, 1, 2, 2, None]
    assert report["steps"][0]["notes"]["clustered_by"] == "나이, 소득"
    assert column(do("고객.csv를 소득 기준으로 2개로 군집화해줘"), "군집") == [1, 1, 2, 2, 1]
    assert column(do("논문 폴더의 문서를 주제별로 2개로 클러스터링해줘"), "군집") == [1, 1, 2, 2]


def test_k_means_finds_planted_groups():
    chance = random.Random(1)
    points = [(chance.gauss(at % 4 * 20, 1), chance.gauss(0, 1)) for at in range(2400)]
    assert kmeans.groups(points, 4) == [at % 4 + 1 for at in range(2400)]


def test_sentences_are_not_cut_at_dates_or_short_forms():
    text = "# 제목\n2026. 3. 2. 값은 3.5였다. Kim et al. agree.\n- 끝났다."
    assert keywords.sentences(text) == ["2026. 3. 2. 값은 3.5였다.", "Kim et al. agree.", "끝났다."]


def test_key_words_do_not_load_kiwi():
    code = (
        "import hangyeol, sys; from hangyeol.tools.run.prose import keywords;"
        "assert keywords.terms('뷁뚫쀍은 뷁뚫쀍을') == ['뷁뚫쀍'] * 2;"
        "assert 'kiwipiepy' not in sys.modules"
    )
    folder = os.path.dirname(hangyeol.__file__)
    assert subprocess.run([sys.executable, "-c", code], cwd=folder, check=False).returncode == 0


@pytest.mark.parametrize("opening", ["다음 글을 한 문장으로 요약해줘:", "한 문장으로 요약해줘:"])
def test_pasted_text_is_summarised(opening):
    report = do(f"{opening} 예산이 줄었다. 예산을 다시 짜야 한다. 날씨는 맑았다.")
    assert report["status"] == "done", report["steps"]
    assert "예산" in report["output"]
    assert "날씨" not in report["output"]


def test_arxiv_gets_one_request_in_three_seconds(server):
    for _ in range(2):
        assert do("arXiv에서 LLM 논문 찾아줘", yes=True)["status"] == "done"
    assert server.pauses == [0, 3]


def test_arxivs_own_words_for_a_bad_query_are_kept(server):
    server.status, server.body = 400, FEED.format("http://arxiv.org/api/errors#bad")
    [step] = do("arXiv에서 LLM 논문 찾아줘", yes=True)["steps"]
    assert "Noise helps models" in step["error"]["message"]


def test_arxiv_is_called_only_after_approval(server):
    text = "arXiv에서 최신 diffusion model 논문 5편 찾아서 요약해줘"
    assert do(text)["status"] == "needs_approval"
    assert do(text, dry_run=True, yes=True)["status"] == "planned"
    assert do("diffusion 논문 찾아줘", yes=True)["output"] == []
    assert not server.queries
    [row] = do(text, yes=True)["output"]
    assert (row["제목"], row["요약"]) == ("On Noise", "Noise helps models. We show why.")
    [sent] = server.queries
    assert sent["search_query"] == ['all:"diffusion" AND all:"model"']
    assert (sent["max_results"], sent["sortBy"]) == (["5"], ["submittedDate"])


@pytest.mark.parametrize(
    ("status", "body", "code"),
    [
        (200, FEED.format("http://arxiv.org/api/errors#bad"), "bad_reply"),
        (200, "<html/>", "bad_reply"),
        (503, "", "network_error"),
        (200, None, "timeout"),
    ],
)
def test_arxiv_failures(server, status, body, code):
    server.status, server.body = status, body
    report = do("arXiv에서 LLM 논문 찾아줘", yes=True, timeout=30 if body is not None else 0.1)
    assert report["steps"][0]["error"]["code"] == code
