"""Every public function and method describes each parameter, and its example runs."""

import doctest
import inspect
import re
from importlib import import_module
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest

import rocwise as rw
from rocwise import workflows


def public():
    """Yield the exported functions and classes, and the methods that the classes mark public."""
    yield "workflows.run", workflows.run
    for name in rw.__all__:
        if callable(found := getattr(rw, name)):
            yield name, found
        if inspect.isclass(found):
            for method, function in inspect.getmembers(found, inspect.isfunction):
                if hasattr(function, "__wrapped__") and not method.startswith("_"):
                    yield function.__qualname__, function


PUBLIC = dict(public())
FUNCTIONS = [name for name, found in PUBLIC.items() if inspect.isfunction(found)]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_parameter_is_described_with_an_example(name):
    text = inspect.getdoc(PUBLIC[name])
    listed = re.search(r"(?ms)^Parameters\n-+\n(.*?)(?:\n\n\w+\n-+\n|\Z)", text)
    headings = re.findall(r"(?m)^\S[^:\n]*", listed[1] if listed else "")
    described = set(re.findall(r"\w+", " ".join(headings)))
    assert set(inspect.signature(PUBLIC[name]).parameters) - {"self"} <= described
    assert ">>> " in text


@pytest.mark.parametrize("name", PUBLIC)
def test_each_public_name_has_a_docstring_of_its_own(name):
    text = inspect.getdoc(PUBLIC[name])
    assert text
    assert not text.startswith(f"{name}(")  # the signature, which a dataclass gives by itself


PACKAGE = Path(rw.__file__).parent
WITH_EXAMPLES = [
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(PACKAGE.rglob("*.py"))
    if ">>> " in path.read_text("utf-8")
]


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_the_examples_give_what_they_show(module, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    known = {"rw": rw, "np": np}
    outcome = doctest.testmod(import_module(module), extraglobs=known, optionflags=doctest.ELLIPSIS)
    plt.close("all")
    assert outcome.attempted > 0
    assert outcome.failed == 0
