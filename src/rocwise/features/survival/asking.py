"""Which times, markers and cutoffs a call asks for."""

from collections.abc import Mapping, Sequence
from typing import Any

from rocwise.columns.sides import several
from rocwise.columns.spelling import find_name
from rocwise.core import options
from rocwise.core.marker import Marker, directions, one_or_more, refuse_repeats
from rocwise.core.scale import Scale
from rocwise.core.study import Study
from rocwise.features.cutoffs.asking import Asked, ByRule, Preset
from rocwise.stats.rules import Rule, RuleName
from rocwise.text import InputError

MOST_TIMES = 100
RULES = ("topleft", "youden")


def times_asked(times: Any) -> tuple[float, ...]:
    """Read one time or several, and put them in order."""
    stated = sorted({options.number("times", each) for each in several(times)})
    if not 0 < len(stated) <= MOST_TIMES:
        raise InputError("survival.how_many_times", option="times", most=MOST_TIMES)
    return tuple(stated)


def markers_asked(study: Study, score: Any, direction: Any, order: Any) -> dict[str, Marker]:
    """Read one marker or several, each in its `direction`, under the name it was given by."""
    given = one_or_more(score, "score", study.data)
    keys = [name or study.column(each, "score").title for name, each in given]
    markers = [
        Marker.of(study, reference, way, order, name)
        for (name, reference), way in zip(given, directions(direction, keys), strict=True)
    ]
    refuse_repeats([marker.name for marker in markers])
    return dict(zip(keys, markers, strict=True))


def cutoffs_asked(
    markers: Mapping[str, Marker], cutoffs: Any, min_sensitivity: Any, min_specificity: Any
) -> list[tuple[Asked, ...]]:
    """Give each marker its rules, presets and targets. With none, Youden's rule is meant."""
    targets: dict[RuleName, Any] = {
        "min_sensitivity": min_sensitivity,
        "min_specificity": min_specificity,
    }
    targeted = [
        ByRule(Rule(name, options.rate(name, each, ends=True)))
        for name, given in targets.items()
        for each in several(given)
    ]
    found = []
    for marker, rules in zip(markers.values(), _of_each(list(markers), cutoffs), strict=True):
        asked = [*(_named(marker.scale, rule) for rule in rules), *targeted]
        found.append(tuple(dict.fromkeys(asked)) or (ByRule(Rule("youden")),))
    return found


def _of_each(names: Sequence[str], cutoffs: Any) -> list[list[Any]]:
    if not isinstance(cutoffs, Mapping):
        return [several(cutoffs)] * len(names)
    by_marker: list[list[Any]] = [[] for _ in names]
    for name, rules in cutoffs.items():
        if (place := find_name(str(name), names)) is None:
            raise InputError(
                "errors.not_a_choice", option="cutoffs", value=str(name), choices=names
            )
        by_marker[place] += several(rules)
    return by_marker


def _named(scale: Scale, rule: Any) -> Asked:
    if rule in RULES:
        return ByRule(Rule(rule))
    if not (options.is_number(rule) or scale.grades):
        raise InputError("survival.unknown_rule", option="cutoffs", value=str(rule))
    return Preset(scale.preset(rule))
