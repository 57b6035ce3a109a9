"""What is said of a cutoff: in the answer, under a table or figure, and in the methods."""

from collections.abc import Iterator, Sequence
from typing import Any

from rocwise.features.cutoffs.point import CurvePoint, CutoffPoint
from rocwise.features.cutoffs.rows import Row
from rocwise.features.tables.view.cells import stated_rates
from rocwise.features.tables.view.methods import of_intervals
from rocwise.text import Message, Text
from rocwise.views import methods, words


def name(point: CutoffPoint) -> Message:
    return words.pair(point.asked.label, point.criterion)


def rules(row: Row[Any]) -> Text:
    """Name the rules that share a row. Targets of one measure are listed under one name."""
    targets: dict[str, list[float]] = {}
    names = []
    for rule in row.rules:
        if rule.params.keys() != {"target"}:
            names.append(rule)
        elif rule.key in targets:
            targets[rule.key].append(rule.params["target"])
        else:
            targets[rule.key] = [rule.params["target"]]
            names.append(Message(rule.key, target=targets[rule.key]))
    return Message("cutoffs.several_rules", rules=names)


def answer(point: CurvePoint) -> Message:
    key = "cutoffs.answer_chosen" if point.chosen else "cutoffs.answer_preset"
    return Message(key, criterion=point.criterion, rule=point.asked.label, **stated_rates(point))


def answer_of(point: CurvePoint) -> Message:
    """Say the same where there are several markers."""
    return Message(
        "cutoffs.answer_of", name=point.name, criterion=point.criterion, **stated_rates(point)
    )


def caption(point: CutoffPoint) -> Message:
    rule = point.asked.label
    return Message("cutoffs.caption_cutoff", name=point.name, criterion=point.criterion, rule=rule)


def chosen_caption(points: Sequence[CutoffPoint]) -> list[Text]:
    return [Message("cutoffs.caption_chosen")] if any(point.chosen for point in points) else []


def provenance(points: Sequence[CurvePoint]) -> list[Text]:
    """Say whether each cutoff was chosen on these data, and what its intervals allow for."""
    return list(dict.fromkeys(map(_provenance, points)))


def _provenance(point: CurvePoint) -> Message:
    if point.chosen:
        return Message(f"cutoffs.footnote_chosen_{point.interval}")
    if point.rule == "preset":
        return Message(f"cutoffs.footnote_preset_{point.interval}")
    return Message("cutoffs.footnote_validation")


def what_is_corrected(points: Sequence[CurvePoint]) -> list[Text]:
    return [Message("cutoffs.footnote_corrected")] if any(p.cutoff_interval for p in points) else []


def goal(point: CutoffPoint) -> Message:
    """Say what a rule looks for: "the highest Youden's J"."""
    label = point.asked.label
    return Message(f"cutoffs.method_rule_{label.code}", **label.params)


def fixed_in_advance(point: CutoffPoint) -> Message:
    return Message("cutoffs.method_preset", name=point.name, criterion=point.criterion)


def of_marker(points: Sequence[CurvePoint]) -> list[Message]:
    return [*methods.of_curve(points[0].curve), methods.sentence("p_value"), *methods_of(points)]


def methods_of(points: Sequence[CurvePoint]) -> Iterator[Message]:
    if goals := [goal(point) for point in points if point.chosen]:
        yield Message("cutoffs.method_chosen", rules=list(dict.fromkeys(goals)))
    yield from (fixed_in_advance(point) for point in points if point.rule == "preset")
    for point in points:
        yield from of_intervals(point)
    for point in points:
        if point.cutoff_interval is not None:
            drawn = methods.resamples(point.measured.settings, point.curve.is_clustered)
            yield Message(f"cutoffs.method_cutoff_{point.cutoff_interval.method}", resamples=drawn)
