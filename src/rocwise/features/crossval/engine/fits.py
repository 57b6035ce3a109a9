"""The fits behind one model's cross-validation: its folds, its final form, and its cutoffs."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import count, islice
from typing import Any, TypeAlias

import numpy as np
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

from rocwise.features.crossval.engine import provenance, searches
from rocwise.features.crossval.engine.responses import DECISION, Responses, by_method
from rocwise.features.crossval.engine.seeding import seeded
from rocwise.features.crossval.engine.splitting import Splits
from rocwise.features.crossval.engine.training import Outcome, Task, Training, blamed_on
from rocwise.stats.numerics import Floats, Ints
from rocwise.text import InputError, Message

INNER_FOLDS = 5
Scored: TypeAlias = list[tuple[Ints, Responses]]
"""The rows of each fold of a cross-validation, with their scores."""


class Fits:
    """Each fit happens once, and only when something needs it."""

    def __init__(
        self,
        estimator: Any,
        fit_params: Mapping[str, Any],
        training: Training,
        splits: Splits,
        nested: bool,
    ) -> None:
        self.given_search = searches.search_in(estimator)
        self.is_search = self.given_search is not None
        self.nested = nested and self.is_search
        if self.nested:
            searches.check_repeatable(self.given_search)
        self.fit_params, self.training, self.splits = fit_params, training, splits
        self.outcomes: list[Outcome] = []
        self.final: Any = None
        self.search: Any = None  # once it has been fitted on all the training rows
        self.was_replaced = False  # a model that came fitted had to be fitted again
        self._given, self._model = estimator, seeded(estimator, training.seed)

    @property
    def best_params(self) -> Mapping[str, Any] | None:
        return getattr(self.search, "best_params_", None)

    def params_of(self, outcome: Outcome) -> Mapping[str, Any] | None:
        return outcome.params if self.nested else self.best_params

    def with_other_params(self) -> list[int]:
        """List the folds whose search chose other parameters than the final ones."""
        chosen = [repr(self.params_of(outcome)) for outcome in self.outcomes]
        return [fold for fold, params in enumerate(chosen) if params != repr(self.best_params)]

    @property
    def scored(self) -> Scored:
        pairs = zip(self.splits.rows, self.outcomes, strict=True)
        return [(test, outcome.responses) for (_, test), outcome in pairs]

    @property
    def is_weighted(self) -> bool:
        return any(name.endswith("sample_weight") for name in self.fit_params)

    def score(self, model: Any, X: Any) -> Responses:
        with blamed_on(Message("crossval.test_set")):
            return self.training.respond(model, X)

    def tasks(self, test: tuple[Any, Ints] | None) -> list[Task]:
        """List the fits of the folds, and then that of the final model if a test set needs it."""
        if test is not None:
            self._adopt_if_fitted(*test)
        elif hasattr(self.given_search, "best_estimator_"):
            self._adopt_if_fitted(self.training.X, self.training.classes)
        elif hasattr(self.given_search, "best_params_"):  # it was told not to refit
            self.search = self.given_search
        if self.is_search and not self.nested:
            self._choose_params()
        model = self._model if self.nested else self._at(self.best_params)
        tasks = [self._on_fold(model, fold) for fold in range(len(self.splits.rows))]
        if test is not None and self.final is None:
            tasks.append(self._on_all_rows(self._model))
        return tasks

    def receive(self, outcomes: Sequence[Outcome]) -> None:
        self.outcomes = list(outcomes[: len(self.splits.rows)])
        for outcome in outcomes[len(self.splits.rows) :]:
            self._keep(outcome.model)

    def fit_final(self) -> Any:
        """Give the model fitted on all the training rows."""
        if self.final is None and not self.was_replaced:
            self._adopt_if_fitted(self.training.X, self.training.classes)
        if self.final is None:
            self._keep(self.training.run([self._on_all_rows(self._at(self.best_params))])[0].model)
        return self.final

    @cached_property
    def for_cutoffs(self) -> list[Scored]:
        """Score the rows that choose each fold's cutoff, and then the final model's."""
        if self.is_search:
            self._choose_params()
        inner = [self._inner_tasks(fold) for fold in range(len(self.outcomes))]
        stale = self.with_other_params()  # the rest need no second fit
        again = [self._on_fold(self._at(self.best_params), fold) for fold in stale]
        *done, refitted = run_together(self.training, [*inner, again])
        final = dict(enumerate(self.outcomes)) | dict(zip(stale, refitted, strict=True))
        within = [
            [(np.asarray(task.test), each.responses) for task, each in zip(*pair, strict=True)]
            for pair in zip(inner, done, strict=True)
        ]
        return [*within, [(self.splits.rows[i][1], each.responses) for i, each in final.items()]]

    def _adopt_if_fitted(self, X: Any, classes: Ints) -> None:
        """Take the user's fitted model as the final one, if its scores for X bear that out."""
        if not hasattr(self._given, "classes_"):
            return
        try:
            scores = self._ranking(self._given, X)
        except InputError:  # it knows other features, or other labels
            self.was_replaced = True
            return
        truth = classes[:, None] == np.arange(len(self.training.labels))
        if provenance.is_one_of(scores, self._refits(X), truth):
            self._keep(self._given)
        else:
            self.was_replaced = True

    def _refits(self, X: Any) -> Iterator[Floats]:
        params = getattr(self.given_search, "best_params_", None)
        model = self._given if params is None else searches.settled(self._given, params)
        for seed in count(self.training.seed):
            task = self._on_all_rows(seeded(model, seed % 2**32))
            yield self._ranking(self.training.run([task])[0].model, X)

    def _ranking(self, model: Any, X: Any) -> Floats:
        return by_method(self.score(model, X), DECISION)[1]

    def _keep(self, final: Any) -> None:
        self.final = final
        if self.search is None:
            self.search = searches.search_in(final)

    def _choose_params(self) -> None:
        if self.search is None:
            self.fit_final()

    def _at(self, params: Mapping[str, Any] | None) -> Any:
        if params is None:
            return self._model
        return seeded(searches.settled(self._model, params), self.training.seed)

    def _on_fold(self, model: Any, fold: int) -> Task:
        return Task(self.splits.names[fold], model, self.fit_params, *self.splits.rows[fold])

    def _on_all_rows(self, model: Any) -> Task:
        everything = np.arange(len(self.training.y))
        return Task(Message("crossval.all_rows"), model, self.fit_params, everything, None)

    def _inner_tasks(self, fold: int) -> list[Task]:
        train, name, groups = (
            self.splits.rows[fold][0],
            self.splits.names[fold],
            self.training.groups,
        )
        units, y = train if groups is None else groups[train], self.training.y[train]
        n = min(INNER_FOLDS, *(len(np.unique(units[y == each])) for each in self.training.labels))
        if n < 2:
            raise InputError("crossval.too_few_for_cutoff", fold=name)
        kind = StratifiedKFold if groups is None else StratifiedGroupKFold
        model = self._at(self.params_of(self.outcomes[fold]))
        return [
            Task(name, model, self.fit_params, train[fitted], train[scored])
            for fitted, scored in self.training.inner_splits(kind(n, shuffle=True), train, train)
            if len(scored)
        ]


def run_together(training: Training, batches: Sequence[Sequence[Task]]) -> list[list[Outcome]]:
    """Run several lists of tasks in one pool, so that no worker waits between them."""
    outcomes = iter(training.run([task for batch in batches for task in batch]))
    return [list(islice(outcomes, len(batch))) for batch in batches]
