"""From a caller's columns and options to a cohort that a model can be fitted to."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rocwise import columns
from rocwise.columns.several import as_matrix, is_frame
from rocwise.columns.sides import several
from rocwise.columns.spelling import find_name, listed
from rocwise.core.marker import named, refuse_repeats
from rocwise.core.study import Study
from rocwise.features.combine.cohort import Cohort
from rocwise.features.combine.levels import holds_categories, levels_of
from rocwise.features.combine.predictors import Categorical, Numeric, Predictor, Reading
from rocwise.stats.logistic.model import collinear
from rocwise.text import InputError

MOST_TERMS = 60
MOST_SUBJECTS = 10**9 - 1  # NumPy deals no more into folds
NARROWEST = 1e-150  # the coefficient of a term with a smaller range could overflow
FARTHEST = 1e6  # typical distances from the median; past it, rounding hides the other values
FEWEST_OF_A_CLASS = 3  # a fold needs one, and the model fitted without it two


def development_cohort(
    study: Study, markers: Any, log: Any, categorical: Any, reference: Mapping[str, Any] | None
) -> Cohort:
    """Read the markers, settle what kind each is, and refuse what no model can be fitted to."""
    given = _markers(markers)
    taken = [study.column(source, name or "markers") for name, source in given]
    names = [name or study.title(column) for (name, _), column in zip(given, taken, strict=True)]
    keys = [source if isinstance(source, str) else name for name, source in given]
    refuse_repeats(names)
    if not isinstance(reference, Mapping | None):
        raise InputError("combine.reference_needs_names")
    references = {
        _place("reference", name, names, keys): at for name, at in (reference or {}).items()
    }
    grouped = {_place("categorical", name, names, keys) for name in several(categorical)}
    grouped |= references.keys()
    grouped |= {at for at, each in enumerate(taken) if at not in grouped and holds_categories(each)}
    logged = set(range(len(names))) - grouped
    if log is not True:
        logged = {_place("log", name, names, keys) for name in several(log or None)}
    if both := logged & grouped:
        raise InputError("combine.log_of_categories", name=names[min(both)])

    numeric = {at: Numeric(names[at], keys[at], at in logged) for at in range(len(names))}
    readings = {at: each.read(taken[at]) for at, each in numeric.items() if at not in grouped}
    present = [~np.isnan(each.values) for each in readings.values()]
    present += [columns.labels(taken[at]).codes >= 0 for at in grouped]
    rows = study.select(np.all(present, axis=0)).checked(" + ".join(names))
    predictors: dict[int, Predictor] = dict(numeric)
    for at in sorted(grouped):
        used = rows.cases | rows.controls
        levels = levels_of(taken[at], used, references.get(at))
        predictors[at] = categories = Categorical(names[at], keys[at], levels)
        readings[at] = categories.read(taken[at], used)
    cohort = Cohort(list(predictors.values()), [readings[at] for at in predictors], rows)
    _refuse_unfit(cohort)
    return cohort


def new_rows(predictors: Sequence[Predictor], data: Any) -> list[Reading]:
    """Read a model's markers from a table, from a matrix, or from one subject's values."""
    if (matrix := _bare_matrix(data, "data")) is not None:
        if matrix.shape[1] != len(predictors):
            raise InputError("combine.matrix_width", n=len(predictors))
        data = dict(zip((each.column for each in predictors), matrix.T, strict=True))
    elif hasattr(data, "items") and not is_frame(data):
        data = {name: [cells] if np.ndim(cells) == 0 else cells for name, cells in data.items()}
    taken = [columns.take(each.column, data, each.name) for each in predictors]
    columns.aligned(*taken)
    return [each.read_each(column) for each, column in zip(predictors, taken, strict=True)]


def _markers(markers: Any) -> list[tuple[str, Any]]:
    """Pair the markers with their names. A matrix's columns are called x1, x2 and so on."""
    if (matrix := _bare_matrix(markers, "markers")) is not None:
        markers = {f"x{place}": cells for place, cells in enumerate(matrix.T, 1)}
    try:
        return named(markers, "markers")
    except InputError as error:
        if error.code == "needs_two":
            raise InputError("combine.needs_two") from None
        raise


def _bare_matrix(given: Any, role: str) -> NDArray[Any] | None:
    """A list of lists could hold rows or columns, so only an array counts."""
    return as_matrix(given, role) if isinstance(given, np.ndarray) else None


def _place(option: str, wanted: Any, names: Sequence[str], keys: Sequence[str]) -> int:
    """Find the marker that an option names, as it is shown or by its column."""
    for known in (names, keys):
        if (found := find_name(str(wanted), known)) is not None:
            return found
    raise InputError("errors.not_a_choice", option=option, value=str(wanted), choices=listed(keys))


def _refuse_unfit(cohort: Cohort) -> None:
    predictors, sample = cohort.predictors, cohort.rows.sample
    pairs = zip(predictors, cohort.readings, strict=True)
    terms = {each.name: each.encode(read.values[cohort.used]) for each, read in pairs}
    if constant := [name for name, own in terms.items() if (np.ptp(own, axis=0) < NARROWEST).all()]:
        raise InputError("combine.constant", names=constant, n=len(constant))
    for each in predictors:
        if each.column == cohort.rows.study.truth.name:
            raise InputError("combine.truth_as_marker", name=each.name)
    _refuse_outliers(cohort)
    owners = [each.name for each in predictors for _ in each.terms]
    refuse_repeats([term for each in predictors for term in each.terms])
    if len(owners) > MOST_TERMS:
        raise InputError("combine.many_terms", n=len(owners), most=MOST_TERMS)
    if sample.n_analysed > MOST_SUBJECTS:
        raise InputError("errors.too_many_subjects", most=MOST_SUBJECTS)
    cases, controls = cohort.observations.independent_sizes
    if min(cases, controls) < FEWEST_OF_A_CLASS or (sample.n_patients or 4) < 4:
        raise InputError("combine.few_subjects", cases=cases, controls=controls)
    if sample.n_analysed < len(owners) + 2:
        raise InputError("combine.more_terms_than_rows", n=sample.n_analysed, terms=len(owners))
    if tangled := collinear(cohort.observations):
        raise InputError("combine.collinear", names=list(dict.fromkeys(owners[t] for t in tangled)))


def _refuse_outliers(cohort: Cohort) -> None:
    for each, reading in zip(cohort.predictors, cohort.readings, strict=True):
        if isinstance(each, Numeric) and not each.log:
            values = np.unique(reading.values[cohort.used])
            distances = np.abs(values - np.median(values))
            if distances.max() > FARTHEST * np.median(distances):
                value = float(values[distances.argmax()])
                raise InputError("combine.outlier", name=each.name, value=value)
