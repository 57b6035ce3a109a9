"""Imports run one way, lazy ones and those for typing too."""

import ast
import graphlib
import sys
from pathlib import Path

import pytest

import rocwise as rw

PACKAGE = Path(rw.__file__).parent
BELOW_FEATURES = {"views", "core", "present", "stats", "columns", "text"}
MAY_IMPORT = {
    "text": set(),
    "stats": set(),
    "columns": {"text"},
    "files": {"columns", "text"},
    "present": {"text"},
    "core": {"stats", "columns", "present", "text"},
    "views": {"core", "present", "text"},
    "features": BELOW_FEATURES,
    "workflows": {"__init__", "features", "files", "core", "present", "columns", "text"},
    "app": {"workflows", "features", "files", "core", "present", "columns", "text"},
    "cli": {"app", "workflows", "present", "text"},
}
PATHS = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def imported_names(path):
    """Yield each imported name in full, such as `scipy.special.ndtri`."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def own_module(name):
    """Find the module of rocwise that a name is, or is defined in."""
    parts = name.split(".")[1:]
    candidates = (".".join(parts[:end]) for end in range(len(parts), 0, -1))
    return next((module for module in candidates if module in PATHS), "__init__")


NAMES = {module: set(imported_names(path)) for module, path in PATHS.items()}
IMPORTS = {
    module: {own_module(name) for name in names if name.split(".")[0] == "rocwise"}
    for module, names in NAMES.items()
}


def layer(module):
    return module.split(".")[0]


def is_view(module):
    return layer(module) == "views" or "view" in module.split(".")


def test_every_folder_is_a_known_layer():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} <= set(MAY_IMPORT)


@pytest.mark.parametrize("name", MAY_IMPORT)
def test_a_layer_imports_only_those_below_it(name):
    allowed = {*MAY_IMPORT[name], name, "version", "record"}
    own = {module: used for module, used in IMPORTS.items() if layer(module) == name}
    assert [(m, u) for m, used in own.items() for u in used if layer(u) not in allowed] == []


def test_no_modules_import_each_other():
    graphlib.TopologicalSorter(IMPORTS).prepare()  # a CycleError names the modules


def test_no_features_import_each_other():
    graph = {}
    for module, used in IMPORTS.items():
        if module.startswith("features."):
            own = module.split(".")[1]
            others = {each.split(".")[1] for each in used if each.startswith("features.")}
            graph.setdefault(own, set()).update(others - {own})
    graphlib.TopologicalSorter(graph).prepare()


def test_computing_imports_no_view():
    def shows(module):
        return is_view(module) or (layer(module) == "present" and module != "present.progress")

    computing = [m for m in IMPORTS if layer(m) == "features" and not is_view(m)]
    assert [(m, used) for m in computing for used in IMPORTS[m] if shows(used)] == []


def test_a_view_takes_only_names_and_types_from_the_statistics():
    views = [module for module in IMPORTS if is_view(module)]
    taken = [(view, used) for view in views for used in IMPORTS[view] if layer(used) == "stats"]
    assert [pair for pair in taken if pair[1] not in ("stats.measures", "stats.numerics")] == []


def test_the_statistics_need_only_numpy_and_scipy_special():
    names = {name for module in NAMES if layer(module) == "stats" for name in NAMES[module]}
    outside = {name for name in names if name.split(".")[0] not in sys.stdlib_module_names}
    assert [n for n in outside if not n.startswith(("numpy", "scipy.special", "rocwise."))] == []


@pytest.mark.parametrize("name", rw.__all__)
def test_every_public_name_loads(name):
    assert getattr(rw, name)
