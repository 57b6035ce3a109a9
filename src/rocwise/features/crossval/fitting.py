"""Fit models and score rows, through joblib, so on any of its back ends."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from joblib.parallel import get_active_backend
from sklearn.utils import _safe_indexing, get_tags, indexable
from sklearn.utils.parallel import Parallel, delayed

from rocwise.features.crossval.searches import last_step, search_in
from rocwise.features.crossval.seeding import seeded
from rocwise.features.crossval.splitting import needs_groups, splits
from rocwise.present.progress import progress
from rocwise.stats.numerics import Floats, Ints
from rocwise.text import InputError, Message


@dataclass(frozen=True, eq=False)
class Task:
    name: Message
    model: Any
    train: Ints
    test: Ints | None  # None asks for the fitted model itself


@dataclass(frozen=True, eq=False)
class Outcome:
    scores: Floats
    method: str
    params: Mapping[str, Any] | None
    model: Any = None


@dataclass(frozen=True, eq=False)
class Training:
    """What every fit needs."""

    X: Any
    y: Any
    groups: Any
    fit_params: Mapping[str, Any]
    positive: Any
    seed: int

    @classmethod
    def of(
        cls, X: Any, y: Any, groups: Any, fit_params: Mapping[str, Any], positive: Any, seed: int
    ) -> "Training":
        return cls(indexable(X)[0], y, groups, fit_params, positive, seed % 2**32)

    def run(self, tasks: Sequence[Task], n_jobs: int | None, lang: str) -> list[Outcome]:
        if not tasks:
            return []
        outcomes = []
        with progress(Message("crossval.fitting").text(lang), len(tasks)) as step:
            # X travels as an argument of its own, which back ends can map or scatter once.
            rest = replace(self, X=None)
            calls = (delayed(_perform)(task, self.X, rest) for task in tasks)
            # Some back ends, such as multiprocessing, give nothing until they have finished.
            gradual = get_active_backend()[0].supports_return_generator
            for outcome in Parallel(n_jobs, return_as="generator" if gradual else "list")(calls):
                outcomes.append(outcome)
                step()
        return outcomes

    def inner_splits(self, cv: Any, X: Any, train: Ints) -> list[tuple[Ints, Ints]]:
        groups = None if self.groups is None else self.groups[train]
        return splits(cv, X, self.y[train], groups, self.seed)


def _perform(task: Task, X: Any, training: Training) -> Outcome:
    with blamed_on(task.name):
        model = _fit(task, X, training)
        params = getattr(search_in(model), "best_params_", None)
        if task.test is None:
            return Outcome(np.empty(0), "", params, model)
        rows = _rows(model, X, task.test, task.train)
        return Outcome(*scores(model, rows, training.positive), params)


@contextmanager
def blamed_on(fold: Message) -> Iterator[None]:
    """Name the fold in which a model failed. The model's own error stays as the cause."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        reason = f"{type(error).__name__}: {error}"
        raise InputError("crossval.fit_failed", fold=fold, reason=reason) from error


def _fit(task: Task, X: Any, training: Training) -> Any:
    model, train = seeded(task.model, training.seed), task.train
    rows = _rows(model, X, train, train)
    if (search := search_in(model)) is not None:
        search.set_params(refit=search.refit or True)
    last = last_step(model)
    if training.groups is not None and (last is search or needs_groups(getattr(last, "cv", None))):
        # Splitting here checks the groups, and needs no metadata routing to reach the splitter.
        last.set_params(cv=training.inner_splits(last.cv, rows, train))
    fit_params = {
        name: _safe_indexing(indexable(value)[0], train)
        if _is_per_row(value, len(training.y))
        else value
        for name, value in training.fit_params.items()
    }
    return model.fit(rows, training.y[train], **fit_params)


def _is_per_row(value: Any, n_rows: int) -> bool:
    shape = (len(value),) if isinstance(value, list | tuple) else getattr(value, "shape", ())
    return shape[:1] == (n_rows,)


def _rows(model: Any, X: Any, rows: Ints, train: Ints) -> Any:
    """Take rows. A precomputed kernel also keeps only the training rows' columns."""
    taken = _safe_indexing(X, rows)
    return _safe_indexing(taken, train, axis=1) if get_tags(model).input_tags.pairwise else taken


def scores(model: Any, X: Any, positive: Any) -> tuple[Floats, str]:
    """Score rows so that higher points to the positive class, and name the method used."""
    column = list(model.classes_).index(positive)
    # Where the first class is positive, the name must say so: a cutoff is deployed by it.
    if hasattr(model, "predict_proba"):
        values = np.asarray(model.predict_proba(X))[:, column]
        method = "predict_proba" if column else "predict_proba[:, 0]"
    elif hasattr(model, "decision_function"):
        values = np.ravel(model.decision_function(X)) * (1 if column else -1)
        method = "decision_function" if column else "-decision_function"
    else:
        raise InputError("crossval.no_scores", model=type(model).__name__)
    if np.isnan(values).any():
        raise FloatingPointError(f"{method} returned NaN")
    return values.astype(float), method
