"""Models, or subgroups, set against each other across folds."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rocwise.core.result import describe, unique
from rocwise.features.compare.comparison import Comparison
from rocwise.features.crossval.comparison import ModelComparison
from rocwise.features.crossval.view import charts, cutoff, pairs, precision
from rocwise.features.crossval.view.folds import each_fold, methods_of
from rocwise.features.cutoffs.view.tables import RULE, cutoff_cell
from rocwise.features.tables.view.cells import measure_cell
from rocwise.features.tables.view.methods import prevalence_footnotes
from rocwise.present.charts import LineChart, roc_chart
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.text import Message, Text
from rocwise.views import words
from rocwise.views.words import label, term

TITLE = Message("crossval.comparison_title")


@describe.register
def _comparison(found: ModelComparison) -> list[Section]:
    models, first = found.folds, next(iter(found.folds.values()))
    directions = [
        words.direction(each.held_out.name, each.held_out.scale.direction)
        for each in models.values()
        if not each.source.has_model
    ]
    aucs = {name: each.auc for name, each in models.items()}
    on_test = [] if found.test is None else found.test.sections()
    by_precision = any(each.scoring == "average_precision" for each in models.values())
    section = Section(
        title=TITLE,
        answer=list(_answer(found)),
        notes=found.notes,
        data=words.data_table(first.sample, directions),
        tables=[_models(found, by_precision), _differences(found), *_at_cutoffs(found)],
        methods=[
            *unique(*(methods_of(each) for each in models.values())),
            *(precision.methods(first.auc) if by_precision else ()),
            *pairs.methods(found.pairs),
        ],
        charts={
            "roc": partial(_curves, found),
            "forest": partial(pairs.forest, aucs, found.pairs, words.caption(first.sample)),
            "precision-recall": lambda: precision.chart(found.precision_recall()),
        },
        reported=["roc", "forest", "precision-recall"] if by_precision else ["roc", "forest"],
    )
    title = words.pair(TITLE, charts.TEST_SET)
    tested = [replace(each, title=title, notes=(), detail=True) for each in on_test[:1]]
    each_model = [
        Section(title=words.pair(TITLE, name), tables=[each_fold(each, detail=False)], detail=True)
        for name, each in models.items()
    ]
    each_point = [
        replace(each, notes=(), detail=True)
        for own in found.points.values()
        for point in own
        for each in point.sections()
    ]
    return [section, *tested, *each_model, *each_point]


def _answer(found: ModelComparison) -> Iterator[Text]:
    best = max(found.folds.values(), key=lambda each: each.auc.value)
    yield Message("crossval.answer_best", name=best.name, auc=words.stated(best.auc, "index"))
    # What a reader wants to know of the best model is whether it beats the runner-up.
    rivals = [pair for pair in found.pairs if best.name in (pair.first, pair.second)]
    closest = min(rivals, key=lambda pair: abs(pair.difference.value))
    yield pairs.sentence(closest, len(found.pairs))
    if found.test is not None:
        tested = found.test.pairs[found.pairs.index(closest)]
        difference = words.stated(tested.difference, "index")
        p = words.p_value(tested.p_value)
        yield Message("crossval.answer_test_difference", difference=difference, p=p)


def _models(found: ModelComparison, by_precision: bool) -> Table:
    header: list[Text] = ["", Message("crossval.mean"), Message("crossval.sd")]
    if found.test is not None:
        header.append(charts.TEST_SET)
    if by_precision:
        header.append(Message("crossval.mean_precision"))
    rows: list[list[Cell]] = []
    for name, each in found.folds.items():
        rows.append([name, words.number(each.auc, "index"), Number(each.auc_sd, "index")])
        if each.test is not None:
            rows[-1].append(words.number(each.test.auc, "index"))
        if by_precision:
            rows[-1].append(words.number(each.average_precision, "index"))
    title = words.with_level(label("auc_title"), found.pairs[0].difference.confidence_level)
    return Table(title, header, rows, [Message("crossval.footnote")])


def _differences(found: ModelComparison) -> Table:
    table = pairs.table(found.pairs)
    return table if found.test is None else _with_test_set(table, found.test)


def _with_test_set(table: Table, test: Comparison) -> Table:
    """Give each pair a line for the folds and a line for the test set."""
    rows: list[list[Cell]] = []
    for (name, *cells), pair in zip(table.rows, test.pairs, strict=True):
        tested = [words.number(pair.difference, "index"), Number(pair.p_value, "p")]
        rows.append([name, Message("crossval.cross_validated"), *cells])
        rows.append([name, charts.TEST_SET, *tested, Number(pair.p_holm, "p")][: len(rows[0])])
    return replace(table, header=["", *table.header], rows=rows, group_columns=1)


def _at_cutoffs(found: ModelComparison) -> Iterator[Table]:
    points = [(name, point) for name, own in found.points.items() for point in own]
    if not points:
        return
    rates = "sensitivity", "specificity", "ppv"
    rows: list[list[Cell]] = [
        [name, point.asked.label, cutoff_cell(point), *(measure_cell(point, r) for r in rates)]
        for name, point in points
    ]
    footnotes = unique(cutoff.footnote(point) for _, point in points)
    title = words.with_level(
        Message("crossval.cutoffs_title"), points[0][1].measured.settings.level
    )
    header: list[Text] = ["", RULE, term("cutoff"), *map(term, rates)]
    yield Table(
        title, header, rows, [*footnotes, *prevalence_footnotes(points[0][1])], group_columns=1
    )


def _curves(found: ModelComparison) -> LineChart:
    first = next(iter(found.folds.values()))
    lines = [charts.mean_line(name, each.held_out, each.auc) for name, each in found.folds.items()]
    caption = [*words.caption(first.sample), Message("crossval.caption_means", n=first.n_folds)]
    return roc_chart(TITLE, caption, lines)
