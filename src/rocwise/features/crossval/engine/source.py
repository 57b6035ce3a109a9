"""A fitted model as the source of out-of-fold scores for one class."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import FixedThresholdClassifier

from rocwise import columns
from rocwise.columns.several import is_frame
from rocwise.core.scale import Scale
from rocwise.core.settings import Settings
from rocwise.core.study import Study
from rocwise.features.crossval.engine import searches
from rocwise.features.crossval.engine.fits import Fits, Scored
from rocwise.features.crossval.engine.responses import (
    DECISION,
    PROBABILITY,
    Responses,
    by_method,
    rank_alike,
)
from rocwise.features.crossval.held_out import Fold, HeldOut, TestSet
from rocwise.features.crossval.sources import ForRule, Source
from rocwise.record import record
from rocwise.stats.tally import Tally
from rocwise.text import InputError, Message


@record
class Model(Source):
    name: str | None
    fits: Fits
    column: int  # the positive class's place among the labels
    study: Study
    test: tuple[Study, Responses] | None
    settings: Settings

    has_model = True

    @cached_property
    def ranks_alike(self) -> bool:
        """Whether probabilities give scikit-learn's own areas, in every fold and the test set."""
        sides = [(self.study.classes.side[rows], each) for rows, each in self.fits.scored]
        if self.test is not None:
            sides.append((self.test[0].classes.side, self.test[1]))
        return all(
            rank_alike(each, self.column, side == columns.CASE, side == columns.CONTROL)
            for side, each in sides
        )

    @property
    def preferred(self) -> str:
        return PROBABILITY if self.ranks_alike else DECISION

    def held_out(self, preferred: str) -> HeldOut:
        methods, folds = self._folds(self.fits.scored, preferred)
        test = None
        if self.test is not None:
            method, scores = by_method(self.test[1], preferred)
            name = self.name or self._called([method])
            test = TestSet.of(self.test[0], scores[:, self.column], name, Scale(1), self.settings)
            methods = sorted({*methods, method})
        read = self.study.select(np.ones(len(self.study.truth), bool)).sample
        name = self._called(methods)
        return HeldOut(name, self.study, read, Scale(1), self.settings, folds, test, methods)

    def for_rule(self, held_out: HeldOut) -> ForRule:
        *inner, final = self.fits.for_cutoffs
        within = [self._tally(held_out, each) for each in inner]
        methods, folds = self._folds(final, self.preferred)
        deployed = replace(held_out, name=self._called(methods), folds=folds, methods=methods)
        stale = self.fits.with_other_params()
        return ForRule(within, deployed, [each for i, each in enumerate(within) if i not in stale])

    def for_preset(self, held_out: HeldOut, cutoff: float) -> HeldOut:
        """A preset is a probability wherever the model gives one, whatever the curves took."""
        if not self.ranks_alike:
            if not 0 < cutoff < 1:
                raise InputError("crossval.preset_not_probability", cutoff=cutoff)
            held_out = self.held_out(PROBABILITY)
        if len(held_out.methods) > 1:
            raise InputError("crossval.mixed_scales", scales=held_out.methods)
        return held_out

    def probabilities(self, held_out: HeldOut) -> HeldOut:
        found = held_out if self.ranks_alike else self.held_out(PROBABILITY)
        if DECISION in found.methods:
            raise InputError("crossval.needs_probabilities", name=found.name)
        return found

    def table(self, held_out: HeldOut) -> Any:
        X = self.fits.training.X
        return X if is_frame(X) else None

    def estimator(self) -> Any:
        return self.fits.fit_final()

    def classifier(self, cutoff: float, method: str) -> Any:
        training = self.fits.training
        if len(training.labels) > 2:
            raise InputError("crossval.classifier_needs_two")
        # A search would bring its scorer into the pickle, and that may be rocwise's.
        final = FrozenEstimator(deepcopy(searches.without_search(self.estimator())))
        classifier = FixedThresholdClassifier(
            final,
            threshold=np.float64(cutoff),  # a plain float would be rounded to float32 scores
            pos_label=training.labels[self.column],
            response_method=method,
        )
        return classifier.fit(training.X, training.y)

    def notes(self, name: str) -> Iterator[Message]:
        if self.fits.is_search and not self.fits.nested:
            yield Message("crossval.optimistic")
        if self.fits.was_replaced:
            yield Message("crossval.fitted_elsewhere", name=name)
        if not self.ranks_alike:
            yield Message("crossval.on_decision_values", name=name)

    def _folds(self, scored: Scored, preferred: str) -> tuple[list[str], list[Fold]]:
        """Give the methods used, and the folds."""
        splits, folds = self.fits.splits, []
        times_tested = np.bincount(np.concatenate([rows for rows, _ in scored]))
        for i, (rows, responses) in enumerate(scored):
            scores = by_method(responses, preferred)[1][:, self.column]
            weights, n_train = 1 / times_tested[rows], len(splits.rows[i][0])
            params = self.fits.params_of(self.fits.outcomes[i])
            folds.append(
                Fold(splits.names[i], *splits.places[i], rows, scores, weights, n_train, params)
            )
        return sorted({by_method(each, preferred)[0] for _, each in scored}), folds

    def _tally(self, held_out: HeldOut, scored: Scored) -> Tally:
        rows = np.concatenate([rows for rows, _ in scored])
        scores = [by_method(each, self.preferred)[1][:, self.column] for _, each in scored]
        return held_out.tallied(rows, np.concatenate(scores))

    def _called(self, methods: Sequence[str]) -> str:
        """Name scores as the code that gives them would: a cutoff is deployed by that name."""
        n_classes = len(self.fits.training.labels)
        if n_classes > 2:
            methods = [f"{method}[:, {self.column}]" for method in methods]
        elif self.column == 0:
            methods = [f"-{m}" if m == DECISION else f"{m}[:, 0]" for m in methods]
        code = " / ".join(methods)
        return f"{self.name} ({code})" if self.name else code
