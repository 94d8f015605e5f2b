"""Puts pasted text in place of the words that point at it, for a tool that sees only arguments."""

from hangyeol.tools.documents import Graph, Node
from hangyeol.tools.korean import stances, words


def pasted(graph: Graph) -> str:
    """The graph's 자료 as one text."""
    return "\n\n".join(excerpt["내용"] for excerpt in graph.get("자료", []))


def filled_in(node: Node, graph: Graph) -> Node:
    """The node with the graph's 자료 for an 아래 글 or an 이거."""
    if "자료" not in graph:
        return node
    pointing = [role for role in ("대상", "출발점") if _only_points(node["인자"].get(role))]
    return {**node, "인자": node["인자"] | dict.fromkeys(pointing, pasted(graph))}


def _only_points(value: object) -> bool:
    """다음 문장으로 끝나는 동화 points too, but names something else."""
    if not isinstance(value, str) or not (said := words.read(value)):
        return False
    if len(said) == 1:
        return said[0].lemma in stances.listed("below") | stances.listed("near")
    direction, noun = stances.pointer(said[:4])
    return direction in ("near", "below", "above") and len(said) <= 4 and said[-1].lemma == noun
