"""The example notebook runs in a real kernel, and shows tables and figures."""

import re
from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOK = Path(__file__).parents[2] / "examples/compare_models.ipynb"


def test_the_example_notebook(monkeypatch):
    monkeypatch.setenv("ROCWISE_PROGRESS", "0")
    monkeypatch.delenv("MPLBACKEND", raising=False)
    notebook = NotebookClient(nbformat.read(NOTEBOOK, 4), timeout=300).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    shown = [output["data"] for output in outputs if "data" in output]
    assert [output["text"] for output in outputs if output.get("name") == "stderr"] == []
    assert all(name in shown[0]["text/html"] for name in ("naive Bayes", "Holm", "<table"))
    assert "image/png" in shown[1]
    found, tabulated = re.findall(r"\d+", outputs[-1]["text"])
    assert found == tabulated
