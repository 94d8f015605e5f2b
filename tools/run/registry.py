"""The tools that run can do itself. calls.py says what a tool is.

Each is imported when it is called, so that a run loads the modules of its own steps only.
"""

from hangyeol.tools.config import Config, how_to_bind
from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.run.calls import Action, Call, Tool
from hangyeol.tools.run.steps import tables


def _read(call: Call) -> Action:
    from hangyeol.tools.run.steps import viewing

    return viewing.read(call)


def _search(call: Call) -> Action:
    from hangyeol.tools.run.prose import search

    return search.search(call)


def _summarise(call: Call) -> Action:
    from hangyeol.tools.run.prose import summary

    return summary.summarise(call)


def _analyse(call: Call) -> Action:
    from hangyeol.tools.run.prose import analysis

    return analysis.analyse(call)


def _cluster(call: Call) -> Action:
    from hangyeol.tools.run.prose import clustering

    return clustering.cluster(call)


def _show(call: Call) -> Action:
    from hangyeol.tools.run.steps import viewing

    return viewing.show(call)


def _convert(call: Call) -> Action:
    from hangyeol.tools.run.steps import converting

    return converting.convert(call)


def _save(call: Call) -> Action:
    from hangyeol.tools.run.steps import saving

    return saving.save(call)


def _merge(call: Call) -> Action:
    from hangyeol.tools.run.steps import merging

    return merging.merge(call)


def _extract(call: Call) -> Action:
    from hangyeol.tools.run.steps import extracting

    return extracting.extract(call)


def _compare(call: Call) -> Action:
    from hangyeol.tools.run.steps import comparing

    return comparing.compare(call)


def _delete(call: Call) -> Action:
    from hangyeol.tools.run.steps import deleting

    return deleting.delete(call)


def _chart(call: Call) -> Action:
    from hangyeol.tools.run.steps import charting

    return charting.chart(call)


TOOLS: dict[str, Tool] = {
    "문서_읽기": _read,
    "파일_불러오기": _read,
    "필터링": tables.filter_rows,
    "정렬": tables.sort_rows,
    "검색": _search,
    "요약": _summarise,
    "분석": _analyse,
    "클러스터링": _cluster,
    "집계": tables.aggregate,
    "결과_표시": _show,
    "형식_변환": _convert,
    "결과_저장": _save,
    "중복_제거": tables.remove_repeats,
    "병합": _merge,
    "정보_추출": _extract,
    "비교": _compare,
    "삭제": _delete,
    "차트": _chart,
}


def is_bound(name: str, config: Config) -> bool:
    return "connector" in config.tools.get(name, {})


def tool_for(name: str, config: Config) -> Tool:
    if is_bound(name, config):
        from hangyeol.tools.run.steps import delegating  # Other runs do not pay for the connectors.

        return delegating.delegate
    if name not in TOOLS:
        hint = how_to_bind(name, config)
        raise HangyeolError("no_connector", f"the tool {name} has no connector", hint)
    return TOOLS[name]
