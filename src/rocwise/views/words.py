"""Names, cells and sentences that several views share."""

from collections.abc import Sequence

from rocwise.core.estimate import Estimate
from rocwise.core.study import Sample
from rocwise.present.records import Cell, Number, Table
from rocwise.text import Message, Style, Text, format_limits, format_number


def term(name: str) -> Message:
    return Message(f"terms.{name}")


def label(name: str, /, **params: object) -> Message:
    return Message(f"labels.{name}", **params)


def pair(first: Text, second: Text) -> Message:
    """Write "first: second"."""
    return label("pair", first=first, second=second)


def direction(name: str | Sequence[str], way: str) -> Message:
    return label("higher", name=name) if way == "higher" else label("lower", name=name)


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


def stated(estimate: Estimate, style: Style) -> Text:
    """Write "0.798 (95% CI 0.628 to 0.902)"."""
    value = format_number(estimate.value, style)
    if not estimate.low <= estimate.high:
        return value
    low, high = format_limits(estimate.low, estimate.high, style)
    return label("estimate", value=value, level=estimate.confidence_level, low=low, high=high)


def p_value(p: float) -> str:
    shown = format_number(p, "p")
    return f"P {shown}" if shown.startswith("<") else f"P = {shown}"


def with_level(title: Text, level: float | None) -> Text:
    return title if level is None else label("with_level", title=title, level=level)


def data_table(sample: Sample, directions: Sequence[Text] = ()) -> Table:
    """Say who was analysed, and which class and direction count as positive."""

    def counted(labels: object, n: int) -> Message:
        key = "labels.class" if sample.n_patients is None else "labels.class_rows"
        return Message(key, truth=sample.truth, labels=labels, n=n)

    used = label("rows_used", n_read=sample.n_read, n_dropped=sample.n_dropped, n=sample.n_analysed)
    rows: list[list[Cell]] = [
        [term("cases"), counted(sample.positive, sample.n_cases)],
        [term("controls"), counted(sample.negative, sample.n_controls)],
    ]
    rows += [[label("direction"), each] for each in directions]
    rows.append([label("rows"), used])
    if sample.weights:
        rows.append(
            [Message("weights.option_label"), Message("weights.data", column=sample.weights)]
        )
    if sample.encoding:
        rows.append([Message("files.encoding"), sample.encoding])
    if sample.n_left_out:
        rows.append([label("left_out"), Number(sample.n_left_out, "count")])
    if sample.n_patients is not None:
        rows.append([label("patients"), Number(sample.n_patients, "count")])
    return Table(label("data"), (), rows, prose=[*_included(sample), *directions])


def _included(sample: Sample) -> list[Text]:
    key = "labels.included" if sample.n_patients is None else "labels.included_clustered"
    said: list[Text] = [Message(key, **vars(sample)), *excluded(sample.n_read, sample.n_dropped)]
    if sample.n_left_out:
        said.append(Message("methods.left_out", n=sample.n_left_out))
    if sample.weights:
        said.append(Message("weights.caption", column=sample.weights))
    return said


def excluded(n_read: int, n_dropped: int) -> list[Text]:
    """Say in a manuscript how many observations missed a value, if any did."""
    return [label("excluded", n_read=n_read, n=n_dropped)] if n_dropped else []


def validated_in(sample: Sample) -> Message:
    """Say in a manuscript who was in the validation cohort."""
    return label("included_validation", **vars(sample))


def caption(sample: Sample | None) -> list[Text]:
    """Say under a figure what it would otherwise lose when it travels alone."""
    if sample is None:
        return []
    key = "labels.caption" if sample.n_patients is None else "labels.caption_clustered"
    said: list[Text] = [Message(key, **vars(sample))]
    if sample.weights:
        said.append(Message("weights.caption", column=sample.weights))
    if sample.n_dropped:
        said.append(label("caption_dropped", n=sample.n_dropped))
    return said
