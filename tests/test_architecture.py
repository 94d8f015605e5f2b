"""The rules of docs/architecture.md, read from the source. An import in a function counts too."""

import ast
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parent.parent

# A part imports only from the rows below its own.
LAYERS = [
    ["hangyeol"],
    ["cli", "korean_api"],
    ["chat", "serve", "connect"],
    ["run", "route", "clarify"],
    ["query"],
    ["table"],
    ["parse"],
    ["lint", "connectors", "messages"],
    ["catalog", "given"],
    ["config", "graph"],
    ["config_check"],
    ["values"],
    ["korean", "jsons", "frames"],
    ["asking"],
    ["errors", "documents", "lexicon", "preference", "atomic", "quoting", "version"],
]
DEPTH = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}
KIWI_USERS = {"tools/korean/morphemes/analyzer.py"}
TERMINAL = {
    *("print", "input", "exit", "quit", "breakpoint", "SystemExit", "os._exit", "os.abort"),
    *("sys.exit", "sys.stdin", "sys.stdout", "sys.stderr", "sys.__stdout__", "sys.__stderr__"),
}


@pytest.fixture(scope="module")
def sources():
    """The syntax tree of each source file, by its path in the checkout."""
    paths = [CHECKOUT / "hangyeol.py", *sorted((CHECKOUT / "tools").rglob("*.py"))]
    trees = {path.relative_to(CHECKOUT).as_posix(): ast.parse(path.read_bytes()) for path in paths}
    assert not imports(trees.pop("tools/__init__.py"))
    return trees


def imports(tree):
    """The full dotted name of everything that is imported."""
    found = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found |= {f"{'.' * node.level}{node.module}.{alias.name}" for alias in node.names}
    return found


def names(tree):
    """Every name that is imported or used, with its attribute if it has one."""
    found = imports(tree)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            found.add(node.id)
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            found.add(f"{node.value.id}.{node.attr}")
    return found


def part_of(path):
    return path.removeprefix("tools/").removesuffix(".py").split("/")[0]


def parts_used(tree):
    ours = [name.split(".") for name in imports(tree) if name.split(".")[0] == "hangyeol"]
    return {name[2] if name[1:2] == ["tools"] and name[2:] else "hangyeol" for name in ours}


def test_every_part_has_a_layer(sources):
    assert set(map(part_of, sources)) == set(DEPTH)


def test_imports_point_down(sources):
    upward = [
        (path, used)
        for path, tree in sources.items()
        for used in parts_used(tree)
        if used != part_of(path) and DEPTH[used] <= DEPTH[part_of(path)]
    ]
    assert upward == []


def test_lint_never_reaches_korean(sources):
    reached, waiting = set(), {"lint"}
    while waiting:
        reached |= waiting
        trees = [tree for path, tree in sources.items() if part_of(path) in waiting]
        waiting = set().union(*map(parts_used, trees)) - reached
    assert "jsons" in reached
    assert "korean" not in reached


def test_the_only_dependency_is_kiwi_behind_the_analyzer(sources):
    outside = {
        (path, package)
        for path, tree in sources.items()
        for package in {name.split(".")[0] for name in imports(tree)}
        if package != "hangyeol" and package not in sys.stdlib_module_names
    }
    assert outside
    assert outside <= {(path, "kiwipiepy") for path in KIWI_USERS}


def test_only_the_entry_point_imports_by_a_computed_name(sources):
    """Such an import would escape the tests above."""
    computed = {"__import__", "importlib.import_module"}
    assert [path for path, tree in sources.items() if names(tree) & computed] == ["hangyeol.py"]


def test_engines_never_print_or_exit(sources):
    talkers = {path: used for path, tree in sources.items() if (used := names(tree) & TERMINAL)}
    assert "hangyeol.py" in talkers
    assert {p: used for p, used in talkers.items() if part_of(p) not in ("hangyeol", "cli")} == {}


def test_the_manual_draws_these_layers():
    page = (CHECKOUT / "docs/architecture.md").read_text(encoding="utf-8")
    rows = page.partition("## Layers")[2].partition("\n## ")[0].splitlines()
    cells = [row.split("|")[1] for row in rows if row.startswith("| `")]
    assert [list(map(part_of, cell.split("`")[1::2])) for cell in cells] == LAYERS
