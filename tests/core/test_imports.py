"""Imports run one way, the lazy ones too."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[2] / "src"
CORE = ("vocabulary", "page", "methods", "metadata", "content", "render")
MODULES = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in SOURCE.glob("zhengwen/**/*.py")
}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in MODULES)
        elif isinstance(node, ast.ImportFrom) and node.module in MODULES:
            for alias in node.names:
                submodule = f"{node.module}.{alias.name}"
                yield submodule if submodule in MODULES else node.module


GRAPH = {name: set(imports_of(path)) for name, path in MODULES.items()}


def part_of(module):
    return ".".join(module.split(".")[:2])


def test_modules_import_in_no_circle():
    assert set(TopologicalSorter(GRAPH).static_order()) == set(MODULES)


def test_packages_import_in_no_circle():
    parts = {}
    for module, imported in GRAPH.items():
        parts.setdefault(part_of(module), set()).update(
            {*map(part_of, imported)} - {part_of(module)}
        )
    assert set(TopologicalSorter(parts).static_order()) == set(parts)


@pytest.mark.parametrize("stage", CORE)
def test_a_stage_of_the_core_imports_no_later_one(stage):
    later = {f"zhengwen.{name}" for name in CORE[CORE.index(stage) + 1 :]}
    inside = [module for module in GRAPH if part_of(module) == f"zhengwen.{stage}"]
    assert inside
    assert [(m, i) for m in inside for i in GRAPH[m] if part_of(i) in later] == []
