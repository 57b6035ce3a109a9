"""How well a model does, as tables."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rocwise.features.combine.appraisal import Appraisal
from rocwise.features.combine.view.paper import (
    APPARENT,
    COMBINATION,
    CROSS_VALIDATED,
    VALIDATION,
    Paper,
    measured_in,
)
from rocwise.features.combine.view.terms import MARKER
from rocwise.features.cutoffs.point import CurvePoint
from rocwise.features.cutoffs.view import main_table
from rocwise.features.cutoffs.view.tables import at_prevalence, cutoff_cell
from rocwise.features.risk.decision import DecisionCurve
from rocwise.features.risk.view import calibrations, decisions
from rocwise.features.tables.view.cells import predictive_cells
from rocwise.present.records import Cell, Listing, Number, Table
from rocwise.text import Message, Text
from rocwise.views import words

PREDICTIVE = Message("combine.footnote_predictive")


def data(paper: Paper) -> Table:
    """Say who was analysed, in each cohort."""
    table = words.data_table(paper.cohort.rows.sample)
    if paper.checked is None:
        return table
    counted = Message("combine.cohort_counts", **vars(paper.checked.sample))
    prose = [*table.prose, words.validated_in(paper.checked.sample)]
    return replace(table, rows=[*table.rows, [VALIDATION, counted]], prose=prose)


def beside_markers(paper: Paper) -> Table:
    """Set the combination, in each cohort, beside its markers in the development cohort."""
    appraisal = paper.appraisal
    rows = _combination(paper, appraisal.headline)
    rows += [row for point in appraisal.single_points for row in _on_curve(point.name, [point])]
    footnotes = [Message("combine.footnote_main"), PREDICTIVE]
    level, title = appraisal.development.settings.level, Message("combine.main_title")
    return main_table.table(rows, level, footnotes, title)


def at_prevalences(paper: Paper) -> Iterator[Table]:
    """Give the combination's predictive values at each stated prevalence, in each cohort."""
    level = paper.appraisal.development.settings.level
    for prevalence in paper.appraisal.prevalences:
        rows: list[list[Cell]] = [
            [
                cohort,
                point.asked.label,
                cutoff_cell(point),
                *predictive_cells(point.at_prevalence(prevalence)),
            ]
            for cohort, points in paper.leading_points.items()
            for point in points
        ]
        yield at_prevalence("", rows, prevalence, level)


def more_cutoffs(paper: Paper) -> Iterator[Table]:
    """List what the main table leaves out: other cutoffs, and the markers in validation."""
    appraisal, checked = paper.appraisal, paper.checked
    level = appraisal.development.settings.level
    if appraisal.headline < len(appraisal.points):
        rows = _combination(paper, len(appraisal.points))
        footnotes = [Message("combine.footnote_apparent"), PREDICTIVE]
        yield main_table.table(rows, level, footnotes, Message("combine.cutoffs_title"))
    if checked:
        rows = _on_curve(COMBINATION, checked.points[:1])
        rows += [row for point in checked.single_points for row in _on_curve(point.name, [point])]
        title = measured_in(VALIDATION, Message("combine.main_title"))
        yield main_table.table(
            rows, level, [Message("combine.footnote_applied"), PREDICTIVE], title
        )


def _combination(paper: Paper, n_cutoffs: int) -> list[list[Cell]]:
    development, points = paper.appraisal.development, paper.appraisal.points[:n_cutoffs]
    name = measured_in(CROSS_VALIDATED, COMBINATION)
    # Cross-validated counts are expected numbers, not subjects, so they are not shown.
    rows = [
        [replace(cell, fraction=None) if isinstance(cell, Number) else cell for cell in row]
        for row in main_table.rows(name, development.auc, development.p_value, points)
    ]
    # No test against chance holds on the rows that a model was fitted to.
    name, apparent = measured_in(APPARENT, COMBINATION), [each.apparent for each in points]
    rows += main_table.rows(name, development.apparent.auc, math.nan, apparent)
    if paper.checked:
        rows += _on_curve(measured_in(VALIDATION, COMBINATION), paper.checked.points[:n_cutoffs])
    return rows


def _on_curve(name: Text, points: Sequence[CurvePoint]) -> list[list[Cell]]:
    return main_table.rows(name, points[0].curve.auc, points[0].curve.p_value, points)


def added_value(appraisal: Appraisal) -> Table:
    """Say what the combination adds to each marker."""
    found = list(appraisal.added_value.values())
    rows: list[list[Cell]] = [
        [each.marker, Number(each.p_value, "p"), words.number(each.net_benefit_gain, "index")]
        for each in found
    ]
    title = words.with_level(Message("combine.added_title"), appraisal.development.settings.level)
    header: list[Text] = [MARKER, "P", Message("combine.gain", threshold=found[0].threshold)]
    return Table(title, header, rows, [Message("combine.footnote_added")])


def benefits(cohort: Text, curve: DecisionCurve) -> list[Table]:
    """Tabulate a cohort's net benefit."""
    return [
        replace(each, title=measured_in(cohort, each.title)) for each in decisions.tables(curve)
    ]


def benefit_listing(cohort: Text, curve: DecisionCurve) -> Listing:
    """List a cohort's net benefit at every threshold."""
    listing = decisions.listing(curve)
    return replace(listing, title=measured_in(cohort, listing.title))


def calibration_details(paper: Paper) -> Iterator[Table]:
    """List the groups behind each calibration curve, and any tests of fit."""
    titles = Message("combine.groups_title"), Message("combine.tests_title")
    for cohort, found in paper.calibrations.items():
        for table, title in zip(calibrations.details(found), titles, strict=False):
            yield replace(table, title=measured_in(cohort, title))


def sample_size(appraisal: Appraisal) -> Table:
    """Set the sample beside what each of Riley's criteria asks for."""
    development = appraisal.development
    needed = development.sizes_needed
    sizes = {
        Message("combine.size_own"): development.effective_size,
        Message("combine.size_shrinkage"): needed.shrinkage,
        Message("combine.size_optimism"): needed.optimism,
        Message("combine.size_overall_risk"): needed.overall_risk,
    }
    rows: list[list[Cell]] = [[name, Number(n, "count")] for name, n in sizes.items()]
    return Table(Message("combine.size_title"), ["", "n"], rows)
