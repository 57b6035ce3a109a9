"""Imports run one way, lazy ones too."""

import ast
import sys
from pathlib import Path

import pytest

import rocwise as rw

PACKAGE = Path(rw.__file__).parent
MAY_IMPORT = {
    "text": set(),
    "stats": set(),
    "columns": {"text"},
    "files": {"columns", "text"},
    "present": {"text"},
    "analysis": {"features", "stats", "columns", "present", "text"},
    "features": {"analysis", "stats", "columns", "present", "text"},
    "cli": {"analysis", "files", "columns", "present", "text"},
}


def imports(layer):
    """Yield each imported name in full, such as `scipy.special.ndtri`."""
    for path in (PACKAGE / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path} has a relative import"
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_every_folder_is_a_known_layer():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(MAY_IMPORT)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_those_below_it(layer):
    used = {
        [*name.split("."), "cli"][1] for name in imports(layer) if name.split(".")[0] == "rocwise"
    }
    assert used - {layer, "version"} <= MAY_IMPORT[layer]


def test_the_statistics_need_only_numpy_and_scipy_special():
    outside = {
        name for name in imports("stats") if name.split(".")[0] not in sys.stdlib_module_names
    }
    assert [n for n in outside if not n.startswith(("numpy", "scipy.special", "rocwise."))] == []


@pytest.mark.parametrize("name", rw.__all__)
def test_every_public_name_loads(name):
    assert getattr(rw, name)
