"""A long file keeps several tests' results in one column, with the test's name in another."""

from itertools import islice

import polars as pl

from rocwise.columns import Doubt, Reading
from rocwise.files.contents import WITNESSES, Contents
from rocwise.files.headers import is_numeral
from rocwise.files.traits import goes_with
from rocwise.text import Message

_SAMPLE = 20_000
_MOST_TESTS = 50
_MOST_OFFERED = 8
_FEWEST_RESULTS = 8
_FEW = 10  # so few different values are classes or grades


def mixed_tests(contents: Contents, patient: int) -> Doubt | None:
    """Ask if a marker's values fall into ranges that another column names, once for each patient.

    Eyes, lesions and visits also come once for each patient, but their values overlap.
    """
    names, ids = contents.header.names, contents.series[patient].head(_SAMPLE)
    used = list(contents.kept[:WITNESSES]) if contents.wanted else []
    for position, cells in islice(contents.series.items(), WITNESSES):
        tests = cells.head(_SAMPLE)
        if position in contents.kept or not names[position] or not _are_tests(tests, ids):
            continue
        for marker in used:
            apart = _apart(tests, contents.series[marker].head(_SAMPLE))
            # Where the class varies within a patient, such a column may only restate the class.
            if apart and any(goes_with(ids, contents.series[i]) for i in used if i != patient):
                name, (low, high) = names[position], apart
                question = Message(
                    "files.mixed_tests", column=name, marker=names[marker], low=low, high=high
                )
                return Doubt(question, name, (), _answers(name, tests, names[patient]))
    return None


def _are_tests(tests: pl.Series, ids: pl.Series) -> bool:
    if tests.dtype != pl.String or not 2 <= tests.n_unique() <= _MOST_TESTS:
        return False
    are_numbered = is_numeral(tests.drop_nulls()[0])  # as visits are
    most_repeat = ids.n_unique() < 0.7 * len(ids)
    once_each = len(set(zip(ids, tests, strict=True))) > 0.95 * len(ids)
    return most_repeat and once_each and not are_numbered


def _apart(tests: pl.Series, cells: pl.Series) -> tuple[str, str] | None:
    """Two tests such that nine tenths of one's values lie below nine tenths of the other's."""
    if not (cells.dtype == pl.String or cells.dtype.is_numeric()) or cells.n_unique() <= _FEW:
        return None
    values = cells.cast(pl.String).str.replace(",", ".").cast(pl.Float64, strict=False)
    value = pl.col("value")
    ranges = (
        pl.DataFrame({"test": tests, "value": values})
        .drop_nulls()
        .group_by("test")
        .agg(bottom=value.quantile(0.1), top=value.quantile(0.9), n=pl.len())
        .filter(pl.col("n") >= _FEWEST_RESULTS)
    )
    if len(ranges) < 2:
        return None
    low = ranges.sort("top", "test").row(0, named=True)
    high = ranges.sort("bottom", "test").row(-1, named=True)
    return (low["test"], high["test"]) if low["top"] < high["bottom"] else None


def _answers(name: str, tests: pl.Series, patient: str) -> tuple[Reading, ...]:
    offered = tests.drop_nulls().unique(maintain_order=True).head(_MOST_OFFERED)
    each = (
        Reading(Message("files.means_one_test", test=test), {"where": [f"{name}={test}"]})
        for test in offered
    )
    return *each, Reading(Message("files.means_one_measurement"), {"cluster": patient})
