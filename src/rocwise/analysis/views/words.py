"""Names, cells and sentences that several views share."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from rocwise.analysis.estimate import Estimate
from rocwise.analysis.study import Sample
from rocwise.present.records import Cell, Number, Table
from rocwise.stats.measures import PROPORTIONS, fraction
from rocwise.text import Message, Style, Text, format_limits, format_number

if TYPE_CHECKING:
    from rocwise.analysis.point import Point


def term(name: str) -> Message:
    return Message(f"terms.{name}")


def label(name: str, /, **params: object) -> Message:
    return Message(f"labels.{name}", **params)


def style_of(measure: str) -> Style:
    if measure in (*PROPORTIONS, "balanced_accuracy"):
        return "percent"
    return "ratio" if measure in ("lr_positive", "lr_negative", "odds_ratio") else "index"


def rule(
    rule: str, target: float | None = None, cost: Mapping[str, float] | None = None
) -> Message:
    return label(rule, **({"target": target} if target is not None else cost or {}))


def rule_of(point: "Point") -> Message:
    return rule(point.rule, point.target, point.cost)


def cutoff_name(point: "Point") -> Message:
    return label("pair", first=rule_of(point), second=point.criterion)


def method_name(estimate: Estimate) -> Message | None:
    return Message(f"methods.name_{estimate.method}") if estimate.method else None


def number(
    estimate: Estimate,
    style: Style,
    fraction: tuple[float, float] | None = None,
    shown: str | None = None,
) -> Number:
    method = method_name(estimate)
    return Number(estimate.value, style, estimate.low, estimate.high, method, fraction, shown)


def measure_cell(point: "Point", name: str) -> Number:
    counted = name in PROPORTIONS and point.tp is not None
    return number(
        getattr(point, name), style_of(name), fraction(name, point._cells) if counted else None
    )


def cutoff_cell(point: "Point") -> Cell:
    return "" if point.cutoff is None else Number(point.cutoff, "score", shown=point.criterion)


def stated(estimate: Estimate, style: Style) -> Text:
    """Write "0.798 (95% CI 0.628 to 0.902)"."""
    value = format_number(estimate.value, style)
    if not estimate.low <= estimate.high:
        return value
    low, high = format_limits(estimate.low, estimate.high, style)
    return label("estimate", value=value, level=estimate.confidence_level, low=low, high=high)


def p_value(p: float) -> str:
    shown = format_number(p, "p")
    return f"p {shown}" if shown.startswith("<") else f"p = {shown}"


def with_level(title: Text, level: float | None) -> Text:
    return title if level is None else label("with_level", title=title, level=level)


def data_table(sample: Sample, directions: Sequence[Text] = ()) -> Table:
    """Say who was analysed, and which class and direction count as positive."""
    counted = "class" if sample.n_patients is None else "class_rows"
    rows: list[list[Cell]] = [
        [
            term("cases"),
            label(counted, truth=sample.truth, labels=sample.positive, n=sample.n_cases),
        ],
        [
            term("controls"),
            label(counted, truth=sample.truth, labels=sample.negative, n=sample.n_controls),
        ],
    ]
    rows += [[label("direction"), each] for each in directions]
    rows += [
        [
            label("rows"),
            label(
                "rows_used", **vars(sample), n=sample.n_read - sample.n_dropped - sample.n_left_out
            ),
        ],
    ]
    if sample.n_left_out:
        rows.append([label("left_out"), Number(sample.n_left_out, "count")])
    if sample.n_patients is not None:
        rows.append([label("patients"), Number(sample.n_patients, "count")])
    return Table(label("data"), (), rows)


def caption(sample: Sample | None) -> list[Text]:
    """Say under a figure what it would otherwise lose when it travels alone."""
    if sample is None:
        return []
    dropped = [label("caption_dropped", n=sample.n_dropped)] if sample.n_dropped else []
    return [
        label("caption" if sample.n_patients is None else "caption_clustered", **vars(sample)),
        *dropped,
    ]
