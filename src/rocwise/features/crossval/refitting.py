"""The fits behind a cross-validation of one model: its folds, its final form, and its cutoffs."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

from rocwise.features.crossval import searches
from rocwise.features.crossval.fitting import Outcome, Task, Training, blamed_on, scores
from rocwise.features.crossval.fold import fold_name
from rocwise.features.crossval.splitting import Split, numbered, splits
from rocwise.stats.numerics import Floats, Ints
from rocwise.stats.tally import Tally, tally
from rocwise.text import InputError, Message

INNER_FOLDS = 5


class Fits:
    """Each fit happens once, and only when something needs it."""

    def __init__(
        self,
        estimator: Any,
        training: Training,
        cv: Any,
        nested: bool,
        n_jobs: int | None,
        lang: str,
    ) -> None:
        search = searches.search_in(searches.checked(estimator))
        self.is_search = search is not None
        self.nested = nested and self.is_search
        self.best_params: Mapping[str, Any] | None = getattr(search, "best_params_", None)
        self.best_score = searches.own_auc(search)
        self.final = estimator if hasattr(search, "best_estimator_") else None
        if self.nested:
            searches.check_repeatable(search)
        self.model, self.training, self.n_jobs, self.lang = clone(estimator), training, n_jobs, lang

        cv = search.cv if cv is None and self.is_search else cv
        self.splits = splits(cv, training.X, training.y, training.groups, training.seed)
        if all(len(np.unique(training.y[test])) < 2 for _, test in self.splits):
            raise InputError("crossval.no_fold_has_both")
        self.numbers = numbered(self.splits, len(training.y))
        repeated = self.numbers[-1][0] > 1
        self.names = [fold_name(*number, repeated) for number in self.numbers]
        self.outcomes: list[Outcome] = []
        self._for_cutoffs: tuple[list[Tally], str] | None = None

    def fit_folds(self, with_final: bool) -> None:
        if self.is_search and not self.nested:
            self._choose_params()
        model = self.model if self.nested else self._at(self.best_params)
        tasks = [
            Task(name, model, *split) for name, split in zip(self.names, self.splits, strict=True)
        ]
        if with_final and self.final is None:
            tasks.append(self._final_task())
        self.outcomes = self._run(tasks)
        if len(tasks) > len(self.splits):
            self._keep_final(self.outcomes.pop())

    def params_of(self, outcome: Outcome) -> Mapping[str, Any] | None:
        return outcome.params if self.nested else self.best_params

    def score(self, X: Any) -> tuple[Floats, str]:
        """Score a test set with the final model, and name the method used."""
        with blamed_on(Message("crossval.test_set")):
            return scores(self.final, X, self.training.positive)

    def for_cutoffs(self) -> tuple[list[Tally], str]:
        """Tally the scores that choose each fold's cutoff, then the final model's; name those."""
        self._for_cutoffs = self._for_cutoffs or self._fit_for_cutoffs()
        return self._for_cutoffs

    def _fit_for_cutoffs(self) -> tuple[list[Tally], str]:
        if self.is_search:
            self._choose_params()
        inner = [
            self._inner_tasks(*each)
            for each in zip(self.names, self.splits, self.outcomes, strict=True)
        ]
        # Folds that already ran with the final parameters need no second fit.
        stale = [
            i
            for i, outcome in enumerate(self.outcomes)
            if repr(self.params_of(outcome)) != repr(self.best_params)
        ]
        again = [Task(self.names[i], self._at(self.best_params), *self.splits[i]) for i in stale]
        done = iter(self._run([task for tasks in (*inner, again) for task in tasks]))
        tallies = [
            self._pooled([t.test for t in tasks], [next(done) for _ in tasks]) for tasks in inner
        ]
        final = [next(done) if i in stale else each for i, each in enumerate(self.outcomes)]
        return [*tallies, self._pooled([test for _, test in self.splits], final)], final[0].method

    def _inner_tasks(self, name: Message, split: Split, outcome: Outcome) -> list[Task]:
        train, groups = split[0], self.training.groups
        is_case = self.training.y[train] == self.training.positive
        units = train if groups is None else groups[train]
        count = min(INNER_FOLDS, *(len(np.unique(units[side])) for side in (is_case, ~is_case)))
        if count < 2:
            raise InputError("crossval.too_few_for_cutoff", fold=name)
        kind = StratifiedKFold if groups is None else StratifiedGroupKFold
        inner = self.training.inner_splits(kind(count, shuffle=True), train, train)
        model = self._at(self.params_of(outcome))
        return [
            Task(name, model, train[fit], train[scored]) for fit, scored in inner if len(scored)
        ]

    def _pooled(self, rows: Sequence[Ints | None], outcomes: Sequence[Outcome]) -> Tally:
        is_case = np.concatenate([self.training.y[each] == self.training.positive for each in rows])
        return tally(np.concatenate([each.scores for each in outcomes]), is_case, ~is_case, 1, None)

    def _at(self, params: Mapping[str, Any] | None) -> Any:
        return self.model if params is None else searches.settled(self.model, params)

    def _choose_params(self) -> None:
        if self.best_params is None:
            self._keep_final(*self._run([self._final_task()]))

    def _final_task(self) -> Task:
        everything = np.arange(len(self.training.y))
        return Task(Message("crossval.all_rows"), self._at(self.best_params), everything, None)

    def _keep_final(self, outcome: Outcome) -> None:
        self.final = outcome.model
        if self.best_params is None:
            self.best_params = outcome.params
            self.best_score = searches.own_auc(searches.search_in(self.final))

    def _run(self, tasks: Sequence[Task]) -> list[Outcome]:
        return self.training.run(tasks, self.n_jobs, self.lang)
