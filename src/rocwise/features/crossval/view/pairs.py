"""Differences between mean AUCs, of models or of subgroups."""

from collections.abc import Iterator, Mapping, Sequence

from rocwise.core.estimate import Estimate
from rocwise.features.crossval.pairs import FoldPair
from rocwise.present.charts import ForestChart
from rocwise.present.records import Cell, Number, Table
from rocwise.text import Message, Text
from rocwise.views import words
from rocwise.views.words import label, term

MOST_PAIRS_DRAWN = 15


def sentence(pair: FoldPair, n_pairs: int) -> Message:
    return Message(
        "crossval.answer_difference_holm" if n_pairs > 1 else "crossval.answer_difference",
        first=pair.first,
        second=pair.second,
        difference=words.stated(pair.difference, "index"),
        p=words.p_value(pair.p_value),
        holm=words.p_value(pair.p_holm),
    )


def table(pairs: Sequence[FoldPair]) -> Table:
    header: list[Text] = ["", label("difference"), "P"]
    rows: list[list[Cell]] = [
        [_pair_name(pair), words.number(pair.difference, "index"), Number(pair.p_value, "p")]
        for pair in pairs
    ]
    if len(pairs) > 1:
        header.append(Message("compare.holm"))
        for row, pair in zip(rows, pairs, strict=True):
            row.append(Number(pair.p_holm, "p"))
    title = Message("compare.differences_title", area=term("auc"))
    return Table(words.with_level(title, pairs[0].difference.confidence_level), header, rows)


def methods(pairs: Sequence[FoldPair]) -> Iterator[Message]:
    of_models = pairs[0].difference.method == "folds_and_subjects"
    yield Message("crossval.method_difference" if of_models else "crossval.method_subgroups")
    if len(pairs) > 1:
        yield Message("compare.method_holm")


def _pair_name(pair: FoldPair) -> Text:
    return label("minus", first=pair.first, second=pair.second)


def forest(
    aucs: Mapping[str, Estimate], pairs: Sequence[FoldPair], caption: Sequence[Text]
) -> ForestChart:
    own = [(name, words.number(auc, "index")) for name, auc in aucs.items()]
    panels = [ForestChart.Panel(Message("crossval.mean_auc"), own, 0.5)]
    if len(pairs) <= MOST_PAIRS_DRAWN:
        gaps = [(_pair_name(pair), words.number(pair.difference, "index")) for pair in pairs]
        title = Message("compare.differences_title", area=term("auc"))
        panels.append(ForestChart.Panel(title, gaps, 0))
    level = pairs[0].difference.confidence_level
    return ForestChart(words.with_level(Message("compare.forest_title"), level), caption, panels)
