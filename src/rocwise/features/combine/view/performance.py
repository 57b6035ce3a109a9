"""How well a model does, as tables."""

from collections.abc import Iterator
from dataclasses import replace

from rocwise.core.estimate import Estimate
from rocwise.features.combine.appraisal import YOUDEN_FIRST, Appraisal
from rocwise.features.combine.points import ModelPoint
from rocwise.features.combine.view.paper import (
    APPARENT,
    COMBINATION,
    CROSS_VALIDATED,
    DEVELOPMENT,
    VALIDATION,
    Paper,
    measured_in,
)
from rocwise.features.combine.view.terms import MARKER
from rocwise.features.cutoffs.point import CurvePoint, CutoffPoint
from rocwise.features.cutoffs.view.tables import RULE, cutoff_cell
from rocwise.features.risk.decision import DecisionCurve
from rocwise.features.risk.view import calibrations, decisions
from rocwise.features.tables.view.cells import measure_cell
from rocwise.present.records import Cell, Listing, Number, Table
from rocwise.text import Message, Text
from rocwise.views import words
from rocwise.views.words import term

MEASURES = ("sensitivity", "specificity", "ppv", "npv")


def data(paper: Paper) -> Table:
    """Say who was analysed, in each cohort."""
    table = words.data_table(paper.cohort.rows.sample)
    if paper.checked is None:
        return table
    counted = Message("combine.cohort_counts", **vars(paper.checked.sample))
    return replace(table, rows=[*table.rows, [VALIDATION, counted]])


def beside_markers(paper: Paper) -> Table:
    """Set the combination beside each marker alone, at one cutoff each."""
    appraisal, checked = paper.appraisal, paper.checked
    development, point = appraisal.development, appraisal.points[0]
    rows = [
        _row(COMBINATION, development.auc, point),
        _row(Message("combine.apparent_row"), development.apparent.auc, point.apparent),
        *map(_marker_row, appraisal.single_points),
    ]
    header: list[Text] = [MARKER, term("auc"), term("cutoff"), *map(term, MEASURES)]
    rule = appraisal.single_points[0].asked.label
    footnotes = [
        Message("combine.footnote_main", rule=rule),
        Message("combine.footnote_predictive"),
    ]
    if checked:
        more = [_row(COMBINATION, checked.auc, checked.points[0])]
        more += map(_marker_row, checked.single_points)
        rows = [*([DEVELOPMENT, *row] for row in rows), *([VALIDATION, *row] for row in more)]
        header.insert(0, Message("combine.cohort"))
    title = words.with_level(Message("combine.main_title"), development.settings.level)
    minor = range(len(header) - 2, len(header))
    return Table(
        title, header, rows, footnotes, group_columns=1 if checked else 0, minor_columns=minor
    )


def _marker_row(point: CurvePoint) -> list[Cell]:
    row, grades = _row(point.name, point.curve.auc, point), point.curve.scale.grades
    if grades and (positive := [each for at, each in enumerate(grades) if at >= point.cutoff]):
        row[2] = "= " + ", ".join(positive)  # categories have no order but that of their risks
    return row


def _row(name: Text, auc: Estimate, point: CutoffPoint) -> list[Cell]:
    return [name, words.number(auc, "index"), cutoff_cell(point), *_measures(point)]


def _measures(point: CutoffPoint, names: tuple[str, ...] = MEASURES) -> list[Number]:
    cells = [measure_cell(point, name) for name in names]
    if isinstance(point, ModelPoint):  # its counts are expected numbers, not subjects
        return [replace(cell, fraction=None) for cell in cells]
    return cells


def cutoffs(paper: Paper) -> Table:
    """List every cutoff of the combination. It is a detail, unless several were asked for."""
    appraisal, names = paper.appraisal, (*MEASURES, "lr_positive", "lr_negative")
    rows: list[list[Cell]] = []
    for place, point in enumerate(appraisal.points):
        views: dict[Text, CutoffPoint] = {CROSS_VALIDATED: point, APPARENT: point.apparent}
        if paper.checked:
            views[VALIDATION] = paper.checked.points[place]
        about: list[Cell] = [point.asked.label, cutoff_cell(point)]
        rows += [[*about, name, *_measures(each, names)] for name, each in views.items()]
    return Table(
        words.with_level(Message("combine.cutoffs_title"), appraisal.development.settings.level),
        [RULE, term("cutoff"), "", *map(term, names)],
        rows,
        [Message("combine.footnote_apparent"), Message("combine.footnote_predictive")],
        detail=len(appraisal.asked) == 1 or appraisal.asked is YOUDEN_FIRST,
        group_columns=2,
        minor_columns=range(5, 9),
    )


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
