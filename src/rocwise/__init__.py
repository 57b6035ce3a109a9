"""How good a diagnostic test is, which cutoff to use, and how sure one can be.

Names load on first use, so that `rocwise --help` starts without NumPy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from rocwise.text import InputError, MissingValuesWarning
from rocwise.version import __version__

if TYPE_CHECKING:
    from rocwise.analysis.comparison import compare as compare
    from rocwise.analysis.comparison import compare_independent as compare_independent
    from rocwise.analysis.curve import Curve as Curve
    from rocwise.analysis.curve import roc as roc
    from rocwise.analysis.estimate import Estimate as Estimate
    from rocwise.analysis.glossary import explain as explain
    from rocwise.analysis.paired_tests import compare_tests as compare_tests
    from rocwise.analysis.planning import sample_size as sample_size
    from rocwise.analysis.point import Point as Point
    from rocwise.analysis.reporting import report as report
    from rocwise.analysis.subgrouping import subgroups as subgroups
    from rocwise.analysis.two_by_two import from_counts as from_counts
    from rocwise.analysis.two_by_two import from_rates as from_rates
    from rocwise.analysis.two_by_two import from_results as from_results
    from rocwise.features.crossval.models import cv_roc as cv_roc
    from rocwise.features.crossval.saved import cv_scores as cv_scores
    from rocwise.files import read as read

_HOMES = {
    "Curve": "analysis.curve",
    "Estimate": "analysis.estimate",
    "Point": "analysis.point",
    "compare": "analysis.comparison",
    "compare_independent": "analysis.comparison",
    "compare_tests": "analysis.paired_tests",
    "cv_roc": "features.crossval.models",
    "cv_scores": "features.crossval.saved",
    "explain": "analysis.glossary",
    "from_counts": "analysis.two_by_two",
    "from_rates": "analysis.two_by_two",
    "from_results": "analysis.two_by_two",
    "read": "files",
    "report": "analysis.reporting",
    "roc": "analysis.curve",
    "sample_size": "analysis.planning",
    "subgroups": "analysis.subgrouping",
}
__all__ = ["InputError", "MissingValuesWarning", "__version__"]
__all__ += _HOMES


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'rocwise' has no attribute {name!r}")
    return getattr(import_module(f"rocwise.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
