"""Which column is for which class, and in which order stages come. Neither is guessed."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from rocwise.columns import Column
from rocwise.columns.spelling import find_name, label_key, listed
from rocwise.core.marker import refuse_repeats
from rocwise.core.study import Study
from rocwise.features.multiclass.classes import Classes
from rocwise.stats.multiclass.column_order import is_confirmed, is_contradicted
from rocwise.stats.numerics import Floats
from rocwise.text import InputError

_ROMAN = {"0": 0, "i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5, "vi": 6}
_NUMBERED = re.compile(r"(.*?)([0-9]+|(?<![a-z])(?:iv|vi?|i{1,3})(?![a-z]))(\D*)")


def by_name(scores: Sequence[Column], labels: Sequence[str]) -> list[int | None] | None:
    """Give each column's place among the labels, if the columns' names spell every label.

    All the names may have the same words before and after the label, as "p_cat" and "p_dog" do.
    """
    names, keys = [_key(column.name or "") for column in scores], list(map(_key, labels))
    if len(set(names)) < len(names) or len(set(keys)) < len(keys):
        return None
    # Beside the classes 1 to 3, columns 0 to 3 may be numbered by position, with class 4 absent.
    if len(names) > len(keys) and all(key.isdecimal() for key in keys):
        return None
    places, readings = {key: place for place, key in enumerate(keys)}, set()
    for name in names:
        for found in re.finditer(re.escape(keys[0]), name):
            before, after = name[: found.start()], name[found.end() :]
            spelt = {before + key + after: place for key, place in places.items()}
            if spelt.keys() <= set(names):
                readings.add(tuple(map(spelt.get, names)))
    return list(readings.pop()) if len(readings) == 1 else None


def _key(name: str) -> str:
    return label_key(name).replace("_", "")


def class_of_each(
    scores: Sequence[Column], classes: Classes, labels: Sequence[Any]
) -> list[int | None] | None:
    """Give each column's class by `labels` or by its name. None where neither says."""
    named = by_name(scores, classes.names)
    if named is None and classes.study.truth.value_labels:
        named = by_name(scores, [label.code for label in classes.labels])
    if not labels:
        if named is None and (scores[0].name or len(scores) != len(classes.labels)):
            raise which_columns(scores, classes.names)
        return named
    return agreed(scores, named, classes.places(one_for_each(scores, labels)), labels)


def one_for_each(scores: Sequence[Column], labels: Sequence[Any]) -> Sequence[Any]:
    """Refuse a list of labels that is longer or shorter than that of the columns."""
    if len(labels) != len(scores):
        raise InputError("multiclass.labels_and_columns", n_labels=len(labels), n=len(scores))
    return labels


def agreed(
    scores: Sequence[Column],
    named: list[int | None] | None,
    given: list[int | None],
    labels: Sequence[Any],
) -> list[int | None]:
    """Refuse labels that contradict the columns' own names."""
    for column, label, own, stated in zip(scores, labels, named or given, given, strict=True):
        if own != stated:
            raise InputError("multiclass.names_disagree", column=column.title, label=str(label))
    return given


def sorted_classes(classes: Classes) -> list[int | None]:
    """Give the classes in the order in which scikit-learn gives their probabilities."""
    cells = [min(label.cells) for label in classes.labels]
    return [cells.index(cell) for cell in sorted(cells)]


def check_assumed_order(
    scores: Sequence[Column], classes: Classes, one_way: Floats, sizes: Floats
) -> None:
    """Refuse to take bare columns in sorted order, unless the scores bear that out.

    Numbers have one natural order, which stands unless the scores contradict it. Words have none,
    so the scores must confirm it.
    """
    is_natural = isinstance(classes.study.truth.cells, np.ndarray)
    if is_contradicted(one_way, sizes) or not (is_natural or is_confirmed(one_way, sizes)):
        raise which_columns(scores, classes.names)


def which_columns(scores: Sequence[Column], labels: Sequence[str]) -> InputError:
    """Ask for the class of each column."""
    titles = listed([column.title for column in scores])
    return InputError("multiclass.which_columns", columns=titles, labels=listed(labels))


def stage_order(classes: Classes, labels: Sequence[Any]) -> list[int]:
    """Order stages as they were listed, or by their numbers, as in "F0" to "F4" or "I" to "IV"."""
    truth, places = classes.study.truth, range(len(classes.labels))
    if labels:
        return [place for place in classes.places(labels) if place is not None]
    if truth.grades or classes.are_numbers:
        return list(places)
    parts = [_NUMBERED.fullmatch(" ".join(map(label_key, x.split()))) for x in classes.names]
    numbered = [part for part in parts if part]
    if len(numbered) < len(parts) or len({(part[1], part[3]) for part in numbered}) > 1:
        raise InputError("multiclass.which_order", truth=truth.title, labels=listed(classes.names))
    numbers = [int(_ROMAN.get(part[2], part[2])) for part in numbered]
    return sorted(places, key=numbers.__getitem__)


def paired_labels(
    studies: Sequence[Study], scores: Sequence[Column], labels: Sequence[Any]
) -> tuple[Sequence[Any], Sequence[Column]]:
    """Give each yes/no label its name and its score. Bare columns are paired by position."""
    if len(studies) != len(scores):
        raise InputError("multiclass.truths_and_scores", n_truths=len(studies), n=len(scores))
    names = [study.truth.name or "" for study in studies]
    if not all(names):
        own = [column.name or place for place, column in enumerate(scores)]
        refuse_repeats(list(map(str, labels or own)))
        return one_for_each(scores, labels or own), scores
    refuse_repeats(names)
    places = by_name(scores, names) or _by_own_words(scores, names)
    if labels:
        given = [find_name(str(label), names) for label in one_for_each(scores, labels)]
        if set(given) != set(range(len(names))):
            raise which_columns(scores, names)
        places = agreed(scores, places, given, labels)
    elif places is None and scores[0].name:
        raise which_columns(scores, names)
    by_place = dict(zip(places or range(len(names)), scores, strict=True))
    return names, [by_place[place] for place in range(len(names))]


def _by_own_words(scores: Sequence[Column], names: Sequence[str]) -> list[int | None] | None:
    """The outcomes' names may share words too: "true_cat" goes with "p_cat"."""
    of_scores, of_truths = _own_words([x.name or "" for x in scores]), _own_words(names)
    if len(set(of_truths)) < len(names) or set(of_scores) != set(of_truths):
        return None
    return [of_truths.index(words) for words in of_scores]


def _own_words(names: Sequence[str]) -> list[frozenset[str]]:
    words = [frozenset(re.findall(r"\d+|[^\W\d_]+", name.casefold())) for name in names]
    shared = frozenset.intersection(*words)
    return [each - shared for each in words]
