import inspect
import json
import pickle
import subprocess
import sys

import pytest

import hangyeol

EXAMPLE = "CSV로 논문을 찾아서 정리해줘"
UNCLEAR = "그거 요약해줘"


def test_parse_returns_what_the_command_prints(cli):
    assert hangyeol.parse(EXAMPLE) == json.loads(cli("parse", EXAMPLE).stdout)


def test_run_takes_a_sentence_or_a_graph(demo_sentence, tmp_path):
    places = {"root": tmp_path, "sandbox": tmp_path / "out"}
    report = hangyeol.run(demo_sentence, **places)
    assert (report["status"], report["output"]["rows"]) == ("done", 4)
    assert json.loads(json.dumps(report)) == report
    graph = hangyeol.파싱(demo_sentence).사전
    assert hangyeol.run(graph, **places)["status"] == "needs_approval"
    assert hangyeol.run(graph, **places, approve=lambda plan: False)["status"] == "needs_approval"
    assert hangyeol.run(graph, **places, approve=lambda plan: len(plan) == 3)["status"] == "done"
    assert hangyeol.run(graph, **places, yes=True)["output"] == report["output"]


def test_results_have_the_keys_of_their_types(demo_sentence, tmp_path):
    report = hangyeol.run(demo_sentence, root=tmp_path, sandbox=tmp_path)
    assert report.keys() == hangyeol.Report.__required_keys__
    assert report["graph"].keys() == hangyeol.Graph.__required_keys__


def test_the_korean_functions_take_positional_arguments():
    _, *options = inspect.signature(hangyeol.파싱).parameters.values()
    expected = [("엄격", False), ("의존파서사용", True), ("llm복원사용", False), ("예시수", 3)]
    expected.append(("설정", None))
    assert [(option.name, option.default) for option in options] == expected
    assert hangyeol.파싱(EXAMPLE, True, False, False, 0) == hangyeol.파싱(발화=EXAMPLE)
    assert hangyeol.파싱_json(EXAMPLE, 4).startswith('{\n    "발화"')


def test_the_korean_face():
    graph = hangyeol.파싱(EXAMPLE, 엄격=True, 의존파서사용=False, 예시수=0)
    assert isinstance(graph, hangyeol.의도그래프)
    assert [node.도구 for node in graph.노드들] == ["검색", "요약"]
    assert graph.간선들[0].유형 == "선행조건"
    assert json.loads(hangyeol.파싱_json(EXAMPLE, 들여쓰기=2)) == graph.사전
    assert hangyeol.파싱(UNCLEAR).불확실성[0].종류 == "지시대상불명"
    ban = hangyeol.파싱("오류가 있으면 a.txt를 삭제하지 마").금지[0]
    assert (ban.도구, ban.조건) == ("삭제", "오류가 있으면")


@pytest.mark.parametrize(
    "call, code",
    [
        (lambda: hangyeol.parse(" "), "empty_input"),
        (lambda: hangyeol.parse(None), "invalid_input"),
        (lambda: hangyeol.parse("\ud800 요약해줘"), "invalid_encoding"),
        (lambda: hangyeol.parse(UNCLEAR, strict=True), "uncertain"),
        (lambda: hangyeol.파싱(UNCLEAR, 엄격=True), "uncertain"),
        (lambda: hangyeol.파싱(EXAMPLE, llm복원사용=True), "no_model"),
        (lambda: hangyeol.파싱(EXAMPLE, 예시수=-1), "invalid_value"),
        (lambda: hangyeol.run({"노드": 3}), "bad_graph"),
        (lambda: hangyeol.run(hangyeol.parse(EXAMPLE) | {"발화": "\ud800"}), "invalid_encoding"),
        (lambda: hangyeol.run(EXAMPLE, encoding="klingon"), "invalid_value"),
        (lambda: hangyeol.run(EXAMPLE, timeout=0), "invalid_value"),
        (lambda: hangyeol.run(EXAMPLE, timeout=None), "invalid_value"),
        (lambda: hangyeol.run(EXAMPLE, encoding=None), "invalid_value"),
        (lambda: hangyeol.run(EXAMPLE, root=None), "invalid_value"),
        (lambda: hangyeol.run(EXAMPLE, sandbox="a\0b"), "invalid_value"),
        (lambda: hangyeol.run(EXAMPLE, yes="no"), "invalid_value"),
        (lambda: hangyeol.파싱(UNCLEAR, True), "uncertain"),
    ],
)
def test_errors_have_a_code_and_survive_pickling(call, code):
    with pytest.raises(hangyeol.HangyeolError) as caught:
        call()
    assert pickle.loads(pickle.dumps(caught.value)).code == code


def test_every_public_name_is_there():
    assert all(callable(getattr(hangyeol, name)) for name in hangyeol.__all__)
    assert not hasattr(hangyeol, "absent")


THREADS = """
from concurrent.futures import ThreadPoolExecutor
from functools import partial
import hangyeol, kiwipiepy

loads = []
class Counted(kiwipiepy.Kiwi):
    def __init__(self, *arguments, **options):
        loads.append(1)
        super().__init__(*arguments, **options)
kiwipiepy.Kiwi = Counted

# No word table holds these, so each is in doubt.
texts = [f"{n}.txt를 뷁쀍거려서 쀼쀼스럽게 요약해줘" for n in range(32)]
for parse in (hangyeol.parse, partial(hangyeol.parse, kiwi=True), hangyeol.parse):
    with ThreadPoolExecutor(8) as pool:
        graphs = list(pool.map(parse, texts))
    print(len(loads), graphs == [parse(text) for text in texts])
"""


def test_threads_agree_and_load_kiwi_once_and_only_when_asked():
    printed = subprocess.check_output([sys.executable, "-c", THREADS], text=True)
    assert printed.splitlines() == ["0 True", "1 True", "1 True"]
