"""One 2x2 table, with every measure and what prevalence does to it."""

from collections.abc import Iterator, Sequence
from functools import partial

from rocwise.features.tables.point import AtPrevalence, Point
from rocwise.features.tables.two_by_two import CountedPoint
from rocwise.features.tables.view import cells, explorer, methods, teaching
from rocwise.features.tables.view.framing import Framing, framing_of
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.stats.measures import VARY_WITH_PREVALENCE, Cells
from rocwise.text import Message, Text
from rocwise.views import words
from rocwise.views.words import term

STEADY = (*cells.HEADLINE, "odds_ratio", "balanced_accuracy", "youden")  # at any prevalence


def section(
    point: Point, projections: Sequence[AtPrevalence] = (), *, teach: bool = False
) -> Section:
    """With `teach`, the prevalence is the subject, and the sample's own tables step back."""
    framing = framing_of(point)
    pictures = teaching.charts(point, projections[0] if projections else None, framing.caption)
    title = Message("tables.test_named", name=point.name) if point.name else None
    return Section(
        title=title or Message("tables.test_title"),
        answer=[framing.answer, *_predictive_answer(point, projections)],
        notes=point.notes,
        data=framing.data,
        tables=[
            *_observed(point, teach),
            _measures(point, framing, teach),
            *_projected(projections),
        ],
        methods=[*framing.methods, methods.BAYES] if projections else framing.methods,
        charts={**pictures, **framing.charts} if teach else {**framing.charts, **pictures},
        reported=["matrix"] if framing.brief and not projections else list(pictures),
        explorer=partial(explorer.of_point, point, projections),
    )


def _predictive_answer(point: Point, projections: Sequence[AtPrevalence]) -> Iterator[Text]:
    for at in projections:
        yield from teaching.sentences(at)
    if not projections and point.prevalence is not None:
        ppv = words.stated(point.ppv, "percent")
        yield Message("tables.answer_own_ppv", prevalence=point.prevalence, ppv=ppv)


def _observed(point: Point, detail: bool) -> Iterator[Table]:
    if point.counts is None:
        return
    tp, fn, fp, tn = point.counts
    counts = {"test_positive": (tp, fp), "test_negative": (fn, tn)}
    if isinstance(point, CountedPoint) and point.inconclusive:
        counts["inconclusive"] = point.inconclusive["cases"], point.inconclusive["controls"]
    cases, controls = map(sum, zip(*counts.values(), strict=True))
    rows: list[list[Cell]] = [
        [term(name), *(Number(n, "count") for n in (*pair, sum(pair)))]
        for name, pair in (counts | {"total": (cases, controls)}).items()
    ]
    header: list[Text] = ["", term("diseased"), term("healthy"), term("total")]
    yield Table(Message("tables.table_title"), header, rows, detail=detail)


def _measures(point: Point, framing: Framing, detail: bool) -> Table:
    names = STEADY if point.counts is None else (*STEADY, *VARY_WITH_PREVALENCE)
    title, columns = Message("tables.measures_title"), framing.columns
    header: list[Text] = [Message("tables.measure"), *columns]
    rows: list[list[Cell]] = [
        [term(name), *(cells.measure_cell(each, name) for each in columns.values())]
        for name in names
    ]
    if point.counts is None:
        return Table(title, header, rows, [Message("tables.footnote_rates")], detail)

    shares = (Number(each.prevalence or 0.0, "percent") for each in columns.values())
    rows.append([Message("tables.sample_prevalence"), *shares])
    if framing.chosen_cutoff is not None:
        header.append(Message("tables.corrected"))
        corrected: list[Cell] = [*(cells.corrected_cell(point, name) for name in names), ""]
        rows = [[*row, cell] for row, cell in zip(rows, corrected, strict=True)]
        rows.insert(0, [term("cutoff"), framing.chosen_cutoff, ""])
    footnotes = [*framing.footnotes, *methods.prevalence_footnotes(point)]
    level = point.measured.settings.level
    return Table(words.with_level(title, level), header, rows, footnotes, detail)


def _projected(projections: Sequence[AtPrevalence]) -> Iterator[Table]:
    if not projections:
        return
    level = projections[0].accuracy.confidence_level
    yield Table(
        words.with_level(Message("tables.predictive_title"), level),
        [term("prevalence"), *cells.PREDICTIVE_HEADER],
        [[Number(at.prevalence, "rate"), *cells.predictive_cells(at)] for at in projections],
    )
    yield Table(
        Message("tables.expected_title"),
        [term("prevalence"), Message("tables.people"), *map(term, Cells._fields)],
        [
            [
                Number(at.prevalence, "rate"),
                Number(at.population, "count"),
                *cells.expected_cells(at),
            ]
            for at in projections
        ],
    )
