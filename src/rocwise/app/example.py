"""A synthetic study on which every workflow can be tried, with choices for each."""

from pathlib import Path
from typing import Any

from rocwise.app.studies import Upload

STUDY = Path(__file__).with_name("example.csv")
_OUTCOME = {"truth": "diagnosis", "positive": ["Disease"], "negative": ["Normal"]}
_RESULTS = {"test_positive": ["positive"], "test_negative": ["negative"]}
_TESTS = {**_OUTCOME, "tests": ["rapid_test", "scan"], **_RESULTS}

# A workflow that is not here starts from the proposals, as it would with any other file.
CHOICES: dict[str, dict[str, Any]] = {
    "roc": {**_OUTCOME, "scores": ["CRP", "albumin"], "lower": ["albumin"]},
    "combine": {**_OUTCOME, "scores": ["CRP", "albumin", "age"], "log": ["CRP"]},
    "binary": _TESTS,
    "series": _TESTS,
    "risk": {**_OUTCOME, "scores": ["predicted_risk"]},
    "cv": {**_OUTCOME, "scores": ["predicted_risk"], "fold": "fold"},
    "survival": {
        "time": "days",
        "truth": "status",
        "positive": ["died"],
        "negative": ["alive"],
        "scores": ["CRP"],
        "times": ["365", "730"],
    },
    "screen": {**_OUTCOME, "exclude": ["fold", "days"]},
    "multiclass": {"truths": ["stage"], "scores": ["CRP"], "labels": ["healthy", "early", "late"]},
    "agreement": {
        "comparator": "scan",
        "positive": ["positive"],
        "negative": ["negative"],
        "test": "rapid_test",
        **_RESULTS,
    },
    "agreement-counts": {
        "both_positive": "80",
        "only_test": "6",
        "only_comparator": "4",
        "both_negative": "110",
    },
    "counts": {"tp": "45", "fn": "5", "fp": "10", "tn": "40"},
    "rates": {"sensitivity": "90%", "specificity": "95%", "prevalences": ["1%"]},
    "sample-size": {"auc": "0.75"},
}


def upload() -> Upload:
    """Give the study as if it had been dropped on the page."""
    return Upload.of(STUDY.name, STUDY.read_bytes())
