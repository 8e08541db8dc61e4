"""The direction of imports, read from the source."""

import ast

import pytest

from core.paths import ROOT

BASE = ("core.errors", "core.physics")


def imports_under(place):
    paths = [ROOT / place] if place.endswith(".py") else (ROOT / place).rglob("*.py")
    found = set()
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                found |= {(path, alias.name) for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                found |= {(path, f"{node.module}.{alias.name}") for alias in node.names}
    assert found
    return found


def test_core_imports_neither_the_pages_nor_streamlit():
    assert not {
        found
        for found in imports_under("core")
        if found[1].split(".")[0] in ("pages", "streamlit", "app")
    }


def test_only_the_entry_point_imports_the_command_line():
    users = {
        path
        for path, name in imports_under("core") | imports_under("pages")
        if name.startswith("core.cli")
    }
    assert {path for path in users if path.parent.name != "cli"} == {ROOT / "core" / "__main__.py"}


@pytest.mark.parametrize("place", ["core/physics", "core/problem.py"])
def test_physics_and_the_problem_are_at_the_bottom(place):
    names = {name for _, name in imports_under(place)}
    assert not {
        name for name in names if name.startswith(("core", "torch")) and not name.startswith(BASE)
    }
