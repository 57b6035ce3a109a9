"""One marker in several subgroups: their AUCs, and their results at a common cutoff."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from typing import Any, Unpack

from rocwise.core.curve import CurveData
from rocwise.core.defaults import (
    AUC_INTERVAL,
    CONFIDENCE_LEVEL,
    N_RESAMPLES,
    SEED,
    AucInterval,
    Direction,
    Rate,
)
from rocwise.core.exporting import as_columns
from rocwise.core.marker import Marker
from rocwise.core.result import Result, frozen, public, unique
from rocwise.core.settings import Rng, Settings
from rocwise.core.study import Study, warn_of_dropped_rows
from rocwise.core.weights import weighted
from rocwise.features.compare.comparison import Comparison
from rocwise.features.compare.samples import between_groups
from rocwise.features.curve.curve import Curve
from rocwise.features.cutoffs.asking import CutoffOptions
from rocwise.features.cutoffs.choosing import table_at
from rocwise.features.cutoffs.point import CurvePoint, as_row
from rocwise.features.subgroups.gaps import RATES, GroupRates, GroupResults
from rocwise.features.subgroups.grouping import Grouping
from rocwise.features.subgroups.tallied import Tallied, position_in
from rocwise.text import InputError, Message


@frozen
class Subgroups(Result):
    """A marker's curve in each subgroup. `at` and `table` add its results at common cutoffs.

    Attributes
    ----------
    by : str
        What the study is split by.
    overall : Curve
    curves : dict of Curve
        For each group that has both cases and controls.
    comparison : Comparison or None
        Of those curves' AUCs, if there are two or more.
    common : tuple of Point
        The common cutoffs, on all subjects.
    points : dict of tuple of Point
        For each of `curves`, its results at each common cutoff.
    at_cutoffs : tuple of GroupResults
        At each common cutoff: the rates of all the `groups`, and the `gaps` between every two of
        them in sensitivity, specificity and PPV.
    """

    by: str
    overall: Curve
    curves: Mapping[str, Curve]
    comparison: Comparison | None
    points: Mapping[str, tuple[CurvePoint, ...]]
    common: tuple[CurvePoint, ...] = ()
    at_cutoffs: tuple[GroupResults, ...] = ()
    labels: Mapping[str, str] = field(repr=False)
    tallies: Mapping[str, Tallied] = field(repr=False)  # of every group, with both classes or not

    @public
    def at(self, rule: str | float | None = None, **options: Unpack[CutoffOptions]) -> "Subgroups":
        """Choose a cutoff on all subjects, and apply it in each group.

        Parameters
        ----------
        rule : str or float, optional
            A rule or a preset cutoff, as in `Curve.at`.
        $cutoff_options

        Returns
        -------
        Subgroups
            A copy that has `common`, `points` and `at_cutoffs`.

        Examples
        --------
        >>> groups = rw.subgroups([1, 1, 0, 1, 1, 0], [9, 8, 2, 7, 3, 1], by=list("MMMFFF"))
        >>> groups.at(5).at_cutoffs[0].gaps[0].difference.value
        0.5
        """
        return self.applying([self.overall.at(rule, **options)])

    @public
    def table(self, *rules: str | float, **options: Unpack[CutoffOptions]) -> "Subgroups":
        """Choose several cutoffs on all subjects, and apply them in each group.

        Parameters
        ----------
        *rules : str or float
            Rules and preset cutoffs, as in `Curve.table`.
        $cutoff_options

        Returns
        -------
        Subgroups
            A copy that has `common`, `points` and `at_cutoffs`.

        Examples
        --------
        >>> groups = rw.subgroups([1, 1, 0, 1, 1, 0], [9, 8, 2, 7, 3, 1], by=list("MMMFFF"))
        >>> [point.tp for point in groups.table(2.5, 5).points["F"]]
        [2, 1]
        """
        points = self.overall.table(*rules, **options).points
        if options.get("prevalence") is not None and not any(
            p.asked.uses_prevalence for p in points
        ):
            raise InputError("cutoffs.prevalence_without_cost")
        return self.applying(points)

    def applying(self, common: Sequence[CurvePoint]) -> "Subgroups":
        """Apply cutoffs that were already found on `overall`."""
        points = {
            name: tuple(_apply(point, curve.data) for point in common)
            for name, curve in self.curves.items()
        }
        at_cutoffs = tuple(
            self._results_at(point, {name: own[place] for name, own in points.items()})
            for place, point in enumerate(common)
        )
        notes = unique(self.notes, *(point.notes for point in common))
        return replace(
            self,
            points=points,
            common=tuple(common),
            at_cutoffs=at_cutoffs,
            notes=notes,
            lang=common[0].lang,
        )

    def _results_at(self, common: CurvePoint, points: Mapping[str, CurvePoint]) -> GroupResults:
        tables = {name: each.cells(common) for name, each in self.tallies.items()}
        level = common.measured.settings.level
        weightings = {name: each.weighting for name, each in self.tallies.items()}
        found = GroupResults.of(tables, self.overall.data.is_clustered, level, weightings)
        # A group's Point has the intervals that allow for the cutoff having been chosen.
        own = {
            name: GroupRates(*point.measured.cells, *(getattr(point, each) for each in RATES))
            for name, point in points.items()
        }
        return replace(found, groups={**found.groups, **own})

    def _columns(self) -> Mapping[str, Any]:
        rows = []
        for name, curve in self.curves.items():
            group = {
                "group": name,
                "n_cases": curve.n_cases,
                "n_controls": curve.n_controls,
                "auc": curve.auc,
            }
            rows += [group | as_row(point) for point in self.points.get(name, ())] or [group]
        return as_columns(rows)


@public
def subgroups(
    truth: Any,
    score: Any,
    *,
    by: Any,
    data: Any = None,
    positive: Any = None,
    negative: Any = None,
    direction: Direction = "higher",
    order: Sequence[Any] | None = None,
    cluster: Any = None,
    counts: Any = None,
    sample_weight: Any = None,
    names: Mapping[str, str] | None = None,
    venkatraman: bool = False,
    auc_interval: AucInterval = AUC_INTERVAL,
    confidence_level: Rate = CONFIDENCE_LEVEL,
    n_resamples: int = N_RESAMPLES,
    stratified: bool = True,
    rng: Rng = SEED,
    n_jobs: int | None = None,
    lang: str = "en",
) -> Subgroups:
    """Build a marker's curve in each subgroup, and test whether the AUC differs.

    Parameters
    ----------
    $truth
    score : column or str
        The marker's values.
    $by
    $data
    $classes
    $direction
    $order
    $design
    $sample_weight
    $names
    venkatraman : bool, default False
        Whether also to test that the groups' curves are the same at every point.
    $auc_interval
    $confidence_level
    $resampling
    $rng
    $n_jobs
    $lang

    Returns
    -------
    Subgroups
        Equal AUCs do not make a cutoff work equally well: call `at` on it to see the gaps.

    References
    ----------
    Zou GY, Donner A (2008). Statistics in Medicine 27, 1693.
    Newcombe RG (1998). Statistics in Medicine 17, 873.

    Examples
    --------
    >>> groups = rw.subgroups([1, 1, 0, 1, 1, 0], [9, 8, 2, 7, 1, 3], by=list("MMMFFF"))
    >>> groups.curves["F"].auc.value, groups.curves["M"].auc.value
    (0.5, 1.0)
    """
    settings = Settings.of(lang, rng, confidence_level, n_resamples, stratified, n_jobs)
    study = Study.of(truth, data, positive, negative, cluster, counts, names)
    marker = Marker.of(study, score, direction, order)
    study = weighted(study, sample_weight, [marker])
    overall = CurveData.of(marker, study.select(marker.present), settings, auc_interval)
    grouping = Grouping.of(study, by)
    curves, tallies, notes = {}, {}, grouping.notes(marker.present)
    for name, rows in grouping.select(marker.present):
        label, sample = grouping.labels[name], rows.sample
        # Notes travel alone, so they name the marker as well as the group.
        in_group = replace(marker, name=f"{marker.name}, {label}", notes=())
        if rows.has_both_classes:
            curve = CurveData.of(in_group, rows, settings, auc_interval)
            curves[name] = replace(curve, name=label, marker_name=marker.name)
            tallies[name] = Tallied(curve.tally, curve.patients)
        elif sample.n_analysed:
            tallies[name] = Tallied.of(marker, rows)
            sizes = {"cases": sample.n_cases, "controls": sample.n_controls}
            notes.append(Message("subgroups.group_left_out", group=in_group.name, **sizes))
    if not curves:
        raise InputError("subgroups.no_group_has_both", by=grouping.title)
    own = list(curves.values())
    comparison = between_groups(own, settings, venkatraman=venkatraman) if len(own) > 1 else None
    # The overall curve's notes already count the rows that every group lost.
    said = comparison.notes if comparison else own[0].notes
    notes += [note for note in said if note.code not in ("rows_left_out", "rows_dropped")]
    warn_of_dropped_rows(overall.notes, lang)
    return Subgroups(
        by=grouping.title,
        overall=Curve.of(overall),
        curves={name: Curve.of(curve) for name, curve in curves.items()},
        comparison=comparison,
        points={},
        labels=grouping.labels,
        tallies=tallies,
        notes=unique(overall.notes, notes),
        lang=lang,
    )


def _apply(common: CurvePoint, curve: CurveData) -> CurvePoint:
    """Measure a group at a common cutoff. It shares the optimism of the sample that chose it."""
    assert common.interval is not None
    rates = common.sensitivity, common.specificity
    gaps = [rate.value - rate.corrected for rate in rates if rate.corrected is not None]
    interval = "bootstrap" if common.interval == "reselect" else common.interval
    position = position_in(curve.tally, common)
    optimism = (gaps[0], gaps[1]) if gaps else None
    measured = common.measured
    table = table_at(curve, position, interval, measured.settings, optimism, measured.choice)
    notes = unique(curve.notes, table.notes)
    return replace(
        common, name=curve.name, sample=curve.sample, measured=table, curve=curve, notes=notes
    )
