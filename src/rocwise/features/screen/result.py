"""The result of a screen."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rocwise.core.curve import CurveData
from rocwise.core.defaults import Direction
from rocwise.core.estimate import Estimate
from rocwise.core.exporting import Exportable, as_columns, plain
from rocwise.core.result import Result, frozen
from rocwise.core.study import Sample

FALSE_DISCOVERY_RATE = 0.05


@dataclass(frozen=True, eq=False, repr=False)
class ScreenedMarker(Exportable):
    """One marker of a screen. Its numbers are those that `roc` gives in its `direction`.

    Attributes
    ----------
    name : str
    direction : {"higher", "lower"}
        The end of the marker that points to disease in this sample.
    p_value : float
        Of the AUC against 0.5, on both sides.
    q_value : float
        The lowest false discovery rate at which the marker is a discovery.
    n_cases, n_controls : int
        The subjects in whom it was measured.

    Examples
    --------
    >>> (marker,) = rw.screen([1, 1, 0, 0], {"albumin": [2.9, 4.0, 3.8, 4.4]}).markers
    >>> marker.direction, marker.auc.value, marker.auc_if_higher
    ('lower', 0.75, 0.25)
    """

    name: str
    direction: Direction
    p_value: float
    q_value: float
    n_cases: int
    n_controls: int
    _estimate: Callable[[], Estimate]  # few of 20,000 intervals are ever looked at

    @cached_property
    def auc(self) -> Estimate:
        """The AUC in the marker's `direction`, so never below 0.5."""
        return self._estimate()

    @property
    def auc_if_higher(self) -> float:
        """The AUC were higher values to point to disease, as scikit-learn gives it."""
        return self.auc.value if self.direction == "higher" else 1 - self.auc.value

    def entries(self) -> dict[str, Any]:
        """The marker's name and numbers, in the order of a table's columns."""
        return {
            "name": self.name,
            "direction": self.direction,
            "auc": self.auc,
            "p_value": self.p_value,
            "q_value": self.q_value,
            "n_cases": self.n_cases,
            "n_controls": self.n_controls,
            "auc_if_higher": self.auc_if_higher,
        }

    def to_dict(self) -> dict[str, Any]:
        """The same as strict JSON data."""
        return {**self.entries(), "auc": plain(self.auc, "en")}

    def __repr__(self) -> str:
        return f"<{self.name}, {self.direction}: AUC {self.auc}, q = {self.q_value:.3g}>"


@dataclass(frozen=True)
class Selected:
    """How the choice of the best marker fared on held-out subjects."""

    auc: Estimate
    n_folds: int  # in all the repeats
    n_same: int  # the folds without which the same marker won


@frozen
class Screen(Result):
    """Markers ranked by their AUCs, as `screen` returns them. `to_frame` lists them all.

    Attributes
    ----------
    markers : tuple of ScreenedMarker
        The best first. Those that lack over half the cases or controls come after all others.
    expected_auc : Estimate or None
        What the first marker can be expected to do on new subjects. None with too few subjects.
    n_discoveries : int
        How many markers have a q-value under 0.05.
    sample : Sample
        Who has a known outcome.
    left_out : dict of str
        The columns that were not screened, each with the reason: "identifiers", "counts",
        "not_numbers" or "one_class".

    Examples
    --------
    >>> found = rw.screen([1, 1, 0, 0], {"a": [3.1, 1.2, 2.4, 0.5], "b": [0.2, 0.4, 0.7, 0.9]})
    >>> [marker.name for marker in found.markers], found["a"].auc.value
    (['b', 'a'], 0.75)
    """

    sample: Sample
    markers: tuple[ScreenedMarker, ...]
    n_discoveries: int
    left_out: Mapping[str, str]

    selected: Selected | None = field(repr=False)
    leaders: tuple[CurveData, ...] = field(repr=False)
    n_guarded: int = field(repr=False)  # the markers whose q-value rests on the rank test

    @property
    def expected_auc(self) -> Estimate | None:
        """The held-out AUC of choosing the best marker and its direction."""
        return self.selected.auc if self.selected else None

    def __getitem__(self, name: str) -> ScreenedMarker:
        return self._by_name[name]

    @cached_property
    def _by_name(self) -> dict[str, ScreenedMarker]:
        return {marker.name: marker for marker in self.markers}

    def entries(self) -> dict[str, Any]:
        """What `to_dict` converts."""
        plan = self.leaders[0].settings.plan
        return {
            **vars(self.sample),
            "seed": plan.seed,
            "expected_auc": self.expected_auc,
            "n_discoveries": self.n_discoveries,
            "markers": self.markers,
            "left_out": self.left_out,
        }

    def _fields(self) -> dict[str, Any]:
        return self.entries()

    def _columns(self) -> Mapping[str, Any]:
        return as_columns([marker.entries() for marker in self.markers])
