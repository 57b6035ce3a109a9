"""From a wide table to its ranked markers."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from rocwise.columns import Column, ColumnSource
from rocwise.columns.several import is_frame
from rocwise.columns.sides import several
from rocwise.columns.spelling import listed
from rocwise.columns.taking import take
from rocwise.core.defaults import CONFIDENCE_LEVEL, SEED, Rate
from rocwise.core.result import public, unique
from rocwise.core.settings import Rng, Settings
from rocwise.core.study import Selection, Study, warn_of_dropped_rows
from rocwise.features.screen.candidates import Candidates, candidates
from rocwise.features.screen.ranking import Ranking
from rocwise.features.screen.result import FALSE_DISCOVERY_RATE, Screen, ScreenedMarker
from rocwise.text import InputError, Message

N_CURVES = 5
_LEFT_OUT = {
    "identifiers": "screen.left_out_identifiers",
    "counts": "screen.left_out_counts",
    "not_numbers": "screen.left_out_not_numbers",
    "one_class": "screen.left_out_one_class",
}


@public
def screen(
    truth: Any,
    score: Any = None,
    *,
    data: Any = None,
    exclude: str | Sequence[str] | None = None,
    positive: Any = None,
    negative: Any = None,
    cluster: Any = None,
    counts: Any = None,
    names: Mapping[str, str] | None = None,
    confidence_level: Rate = CONFIDENCE_LEVEL,
    rng: Rng = SEED,
    lang: str = "en",
) -> Screen:
    """Rank many markers by their AUCs, and say what the best would do on new subjects.

    Each marker is read in the direction that this sample favours, so no AUC is below 0.5: one
    whose low values point to disease has `direction` "lower". Its AUC, interval and p-value are
    those that `roc` gives in that direction, on the rows in which it was measured.

    Parameters
    ----------
    $truth
    score : matrix, data frame, dict or list of names, optional
        The markers. By default every numeric column of `data`, except IDs and counts.
    $data
    exclude : str or list of str, optional
        Columns that are not markers, such as a stage or a time of follow-up.
    $classes
    $design
    $names
    $confidence_level
    $rng
    $lang

    Returns
    -------
    Screen
        The ranked `markers`, each with its q-value, and the best one's `expected_auc`.

    References
    ----------
    Benjamini Y, Hochberg Y (1995). Journal of the Royal Statistical Society B 57, 289.
    Ambroise C, McLachlan GJ (2002). Proceedings of the National Academy of Sciences 99, 6562.

    Examples
    --------
    The best of 500 markers that are only noise looks good, but is not expected to stay so.

    >>> noise = np.random.default_rng(0).normal(size=(60, 500))
    >>> found = rw.screen([0, 1] * 30, noise)
    >>> found.markers[0].auc.low > 0.5, found.n_discoveries, found.expected_auc.low > 0.5
    (True, 0, False)
    """
    settings, source = Settings.of(lang, rng, confidence_level), data if score is None else score
    if source is None:
        raise InputError("screen.needs_markers")
    study = Study.of(truth, data, positive, negative, cluster, counts, names)
    rows = study.select(np.ones(len(study.truth), bool)).checked(study.truth.title)
    used = _used(study, cluster, counts) | _excluded(exclude, source, data)
    found = candidates(source, data, study.truth, used)
    found = found.without(_in_one_class(found, rows))
    if not found.names:
        raise InputError("screen.no_markers", columns=listed(list(found.left_out)) or "—")
    ranking = Ranking(found, rows, settings)
    markers, n_guarded = ranking.markers()
    leading = ranking.order[:N_CURVES]
    leaders = tuple(map(ranking.curve, leading))
    sparse = markers[np.count_nonzero(ranking.well_measured) :]
    of_rows = [*rows.sample.notes(study.truth.title), *study.notes]
    of_leaders = [note for i in leading for note in found.notes.get(found.names[i], ())]
    result = Screen(
        sample=rows.sample,
        markers=markers,
        n_discoveries=sum(marker.q_value < FALSE_DISCOVERY_RATE for marker in markers),
        left_out=found.left_out,
        selected=ranking.selected(leaders[0]),
        leaders=leaders,
        n_guarded=n_guarded,
        notes=unique(_on_markers(markers, sparse, rows), _on_columns(found), of_rows, of_leaders),
        lang=lang,
    )
    warn_of_dropped_rows(result.notes, lang)
    return result


def _used(study: Study, cluster: Any, counts: Any) -> set[str]:
    """Name the columns of the outcome, the clusters and the counts, whoever chose them."""
    if isinstance(study.data, ColumnSource):
        design = study.data.design(cluster, counts)
        cluster, counts = design.cluster, design.counts
    taken: list[Column] = [take(x, study.data, "") for x in (cluster, counts) if x is not None]
    return {column.name for column in (study.truth, *taken) if column.name}


def _excluded(exclude: Any, source: Any, data: Any) -> set[str]:
    is_table = isinstance(source, ColumnSource | Mapping) or is_frame(source)
    names = set()
    for name in map(str, several(exclude)):
        try:
            names.add(take(name, source if is_table else data, "exclude").title)
        except InputError as error:
            if error.code not in ("unusable_type", "unreadable"):  # those are left out anyway
                raise
    return names


def _in_one_class(found: Candidates, rows: Selection) -> dict[str, str]:
    missing = np.isnan(found.values)
    lacking = missing.all(axis=1, where=rows.cases) | missing.all(axis=1, where=rows.controls)
    return {found.names[place]: "one_class" for place in np.flatnonzero(lacking)}


def _on_markers(
    markers: Sequence[ScreenedMarker], sparse: Sequence[ScreenedMarker], rows: Selection
) -> Iterator[Message]:
    if perfect := [x.name for x in markers[:N_CURVES] if x.auc.value == 1]:
        yield Message("screen.perfect", names=listed(perfect))
    everyone = rows.sample.n_analysed
    if incomplete := sum(x.n_cases + x.n_controls < everyone for x in markers):
        yield Message("screen.incomplete", n=incomplete)
    if sparse:
        yield Message("screen.sparse", n=len(sparse), names=listed([x.name for x in sparse]))
    if found := [x.name for x in sparse if x.q_value < FALSE_DISCOVERY_RATE]:
        yield Message("screen.sparse_discoveries", names=listed(found))


def _on_columns(found: Candidates) -> Iterator[Message]:
    for reason, key in _LEFT_OUT.items():
        if names := [name for name, own in found.left_out.items() if own == reason]:
            yield Message(key, names=listed(names))
