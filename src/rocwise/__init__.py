"""How good a diagnostic test is, which cutoff to use, and how sure one can be.

Names load on first use, so that `rocwise --help` starts without NumPy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from rocwise.text import InputError, MissingValuesWarning
from rocwise.version import __version__

if TYPE_CHECKING:
    from rocwise.columns.doubts import DoubtError as DoubtError
    from rocwise.core.estimate import Estimate as Estimate
    from rocwise.core.result import Result as Result
    from rocwise.core.study import Sample as Sample
    from rocwise.features.adjusted.adjusted import AdjustedCurve as AdjustedCurve
    from rocwise.features.adjusted.adjusted import adjusted_roc as adjusted_roc
    from rocwise.features.agreement.agreement import Agreement as Agreement
    from rocwise.features.agreement.agreement import agreement as agreement
    from rocwise.features.agreement.agreement import agreement_from_counts as agreement_from_counts
    from rocwise.features.areas.areas import Band as Band
    from rocwise.features.areas.areas import PartialAuc as PartialAuc
    from rocwise.features.areas.areas import PrecisionRecall as PrecisionRecall
    from rocwise.features.combine.combining import combine as combine
    from rocwise.features.combine.harrell import Harrell as Harrell
    from rocwise.features.combine.model import Model as Model
    from rocwise.features.combine.validation import ModelValidation as ModelValidation
    from rocwise.features.compare.comparison import Comparison as Comparison
    from rocwise.features.compare.markers import compare as compare
    from rocwise.features.compare.precision import PrecisionRecalls as PrecisionRecalls
    from rocwise.features.compare.samples import compare_independent as compare_independent
    from rocwise.features.crossval.classes import MulticlassFolds as MulticlassFolds
    from rocwise.features.crossval.comparison import ModelComparison as ModelComparison
    from rocwise.features.crossval.cutoff import FoldPoint as FoldPoint
    from rocwise.features.crossval.folds import Folds as Folds
    from rocwise.features.crossval.models import cv_compare as cv_compare
    from rocwise.features.crossval.models import cv_roc as cv_roc
    from rocwise.features.crossval.precision import FoldPrecision as FoldPrecision
    from rocwise.features.crossval.saved import cv_compare_scores as cv_compare_scores
    from rocwise.features.crossval.saved import cv_scores as cv_scores
    from rocwise.features.crossval.scorer import scorer as scorer
    from rocwise.features.crossval.subgroups import FoldSubgroups as FoldSubgroups
    from rocwise.features.curve.curve import Curve as Curve
    from rocwise.features.curve.roc import roc as roc
    from rocwise.features.cutoffs.cutoffs import Cutoffs as Cutoffs
    from rocwise.features.cutoffs.overview import Overview as Overview
    from rocwise.features.cutoffs.validation import Validation as Validation
    from rocwise.features.description.description import Description as Description
    from rocwise.features.glossary.glossary import Explanation as Explanation
    from rocwise.features.glossary.glossary import explain as explain
    from rocwise.features.multiclass.multiclass import multiclass as multiclass
    from rocwise.features.multiclass.result import Multiclass as Multiclass
    from rocwise.features.paired.paired_tests import PairedTests as PairedTests
    from rocwise.features.paired.paired_tests import compare_tests as compare_tests
    from rocwise.features.planning.plan import SampleSize as SampleSize
    from rocwise.features.planning.sample_size import sample_size as sample_size
    from rocwise.features.report.report import Report as Report
    from rocwise.features.report.report import report as report
    from rocwise.features.risk.calibration import Calibration as Calibration
    from rocwise.features.risk.calibration import calibration as calibration
    from rocwise.features.risk.decision import DecisionCurve as DecisionCurve
    from rocwise.features.risk.decision_curve import decision_curve as decision_curve
    from rocwise.features.screen.result import Screen as Screen
    from rocwise.features.screen.result import ScreenedMarker as ScreenedMarker
    from rocwise.features.screen.screen import screen as screen
    from rocwise.features.series.series import CombinedTests as CombinedTests
    from rocwise.features.series.series import combine_tests as combine_tests
    from rocwise.features.smoothing.smoothing import SmoothCurve as SmoothCurve
    from rocwise.features.subgroups.subgroups import Subgroups as Subgroups
    from rocwise.features.subgroups.subgroups import subgroups as subgroups
    from rocwise.features.subgroups.yes_no import SubgroupResults as SubgroupResults
    from rocwise.features.subgroups.yes_no import subgroup_results as subgroup_results
    from rocwise.features.survival.survival_roc import SurvivalRoc as SurvivalRoc
    from rocwise.features.survival.survival_roc import survival_roc as survival_roc
    from rocwise.features.tables.point import AtPrevalence as AtPrevalence
    from rocwise.features.tables.point import Point as Point
    from rocwise.features.tables.two_by_two import from_counts as from_counts
    from rocwise.features.tables.two_by_two import from_rates as from_rates
    from rocwise.features.tables.two_by_two import from_results as from_results
    from rocwise.features.zones.grey_zone import GreyZone as GreyZone
    from rocwise.features.zones.ranges import Ranges as Ranges
    from rocwise.files import read as read
    from rocwise.present.progress import show_progress as show_progress

_EXPORTS = {
    "columns.doubts": ["DoubtError"],
    "core.estimate": ["Estimate"],
    "core.result": ["Result"],
    "core.study": ["Sample"],
    "features.adjusted.adjusted": ["AdjustedCurve", "adjusted_roc"],
    "features.agreement.agreement": ["Agreement", "agreement", "agreement_from_counts"],
    "features.areas.areas": ["Band", "PartialAuc", "PrecisionRecall"],
    "features.combine.combining": ["combine"],
    "features.combine.harrell": ["Harrell"],
    "features.combine.model": ["Model"],
    "features.combine.validation": ["ModelValidation"],
    "features.compare.comparison": ["Comparison"],
    "features.compare.markers": ["compare"],
    "features.compare.precision": ["PrecisionRecalls"],
    "features.compare.samples": ["compare_independent"],
    "features.crossval.classes": ["MulticlassFolds"],
    "features.crossval.comparison": ["ModelComparison"],
    "features.crossval.cutoff": ["FoldPoint"],
    "features.crossval.folds": ["Folds"],
    "features.crossval.models": ["cv_compare", "cv_roc"],
    "features.crossval.precision": ["FoldPrecision"],
    "features.crossval.saved": ["cv_compare_scores", "cv_scores"],
    "features.crossval.scorer": ["scorer"],
    "features.crossval.subgroups": ["FoldSubgroups"],
    "features.curve.curve": ["Curve"],
    "features.curve.roc": ["roc"],
    "features.cutoffs.cutoffs": ["Cutoffs"],
    "features.cutoffs.overview": ["Overview"],
    "features.cutoffs.validation": ["Validation"],
    "features.description.description": ["Description"],
    "features.glossary.glossary": ["Explanation", "explain"],
    "features.multiclass.multiclass": ["multiclass"],
    "features.multiclass.result": ["Multiclass"],
    "features.paired.paired_tests": ["PairedTests", "compare_tests"],
    "features.planning.plan": ["SampleSize"],
    "features.planning.sample_size": ["sample_size"],
    "features.report.report": ["Report", "report"],
    "features.risk.calibration": ["Calibration", "calibration"],
    "features.risk.decision": ["DecisionCurve"],
    "features.risk.decision_curve": ["decision_curve"],
    "features.screen.result": ["Screen", "ScreenedMarker"],
    "features.screen.screen": ["screen"],
    "features.series.series": ["CombinedTests", "combine_tests"],
    "features.smoothing.smoothing": ["SmoothCurve"],
    "features.subgroups.subgroups": ["Subgroups", "subgroups"],
    "features.subgroups.yes_no": ["SubgroupResults", "subgroup_results"],
    "features.survival.survival_roc": ["SurvivalRoc", "survival_roc"],
    "features.tables.point": ["AtPrevalence", "Point"],
    "features.tables.two_by_two": ["from_counts", "from_rates", "from_results"],
    "features.zones.grey_zone": ["GreyZone"],
    "features.zones.ranges": ["Ranges"],
    "files": ["read"],
    "present.progress": ["show_progress"],
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}
__all__ = ["InputError", "MissingValuesWarning", "__version__"]
__all__ += _HOMES


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'rocwise' has no attribute {name!r}")
    return getattr(import_module(f"rocwise.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
