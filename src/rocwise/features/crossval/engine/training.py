"""Fit models and score rows, through joblib, so on any of its back ends."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from joblib.parallel import get_active_backend
from sklearn.base import clone
from sklearn.utils import _safe_indexing, get_tags, indexable
from sklearn.utils.parallel import Parallel, delayed

from rocwise.features.crossval.engine.responses import Responses, respond
from rocwise.features.crossval.engine.searches import last_step, search_in
from rocwise.features.crossval.engine.splitting import Split, needs_groups, splits
from rocwise.present.progress import progress
from rocwise.record import record
from rocwise.stats.numerics import Ints
from rocwise.text import InputError, Message


@record
class Task:
    name: Message
    model: Any
    fit_params: Mapping[str, Any]
    train: Ints
    test: Ints | None  # None asks for the fitted model itself


@record
class Outcome:
    responses: Responses
    params: Mapping[str, Any] | None  # what a search chose
    model: Any = None


@record
class Training:
    """What every fit of every model needs."""

    X: Any
    y: Any
    labels: Sequence[Any]  # the distinct values of y, sorted
    classes: Ints  # each row's place among them
    groups: Any
    response_method: str | None
    seed: int
    n_jobs: int | None
    lang: str

    def run(self, tasks: Sequence[Task]) -> list[Outcome]:
        if not tasks:
            return []
        outcomes = []
        with progress(Message("crossval.fitting").text(self.lang), len(tasks)) as step:
            # X travels as an argument of its own, which back ends can map or scatter once.
            X, rest = indexable(self.X)[0], replace(self, X=None)
            calls = (delayed(_perform)(task, X, rest) for task in tasks)
            # Some back ends, such as multiprocessing, give nothing until they have finished.
            gradual = get_active_backend()[0].supports_return_generator
            pool = Parallel(self.n_jobs, return_as="generator" if gradual else "list")
            for outcome in pool(calls):
                outcomes.append(outcome)
                step()
        return outcomes

    def respond(self, model: Any, X: Any) -> Responses:
        return respond(model, X, self.labels, self.response_method)

    def inner_splits(self, cv: Any, X: Any, train: Ints) -> list[Split]:
        groups = None if self.groups is None else self.groups[train]
        return splits(cv, X, self.y[train], groups, self.seed)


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


def _perform(task: Task, X: Any, training: Training) -> Outcome:
    with blamed_on(task.name):
        model = _fit(task, X, training)
        params = getattr(search_in(model), "best_params_", None)
        if task.test is None:
            return Outcome({}, params, model)
        return Outcome(training.respond(model, _rows(model, X, task.test, task.train)), params)


def _fit(task: Task, X: Any, training: Training) -> Any:
    model, train = clone(task.model), task.train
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
        for name, value in task.fit_params.items()
    }
    return model.fit(rows, training.y[train], **fit_params)


def _is_per_row(value: Any, n_rows: int) -> bool:
    shape = (len(value),) if isinstance(value, list | tuple) else getattr(value, "shape", ())
    return shape[:1] == (n_rows,)


def _rows(model: Any, X: Any, rows: Ints, train: Ints) -> Any:
    """Take rows. A precomputed kernel also keeps only the training rows' columns."""
    taken = _safe_indexing(X, rows)
    return _safe_indexing(taken, train, axis=1) if get_tags(model).input_tags.pairwise else taken
