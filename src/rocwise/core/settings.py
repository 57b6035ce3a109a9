"""The options that every interval needs, checked once."""

import os
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from rocwise.core import options
from rocwise.core.defaults import CONFIDENCE_LEVEL, N_RESAMPLES, SEED, Rate
from rocwise.stats.resampling import Plan
from rocwise.text import InputError, Message

Rng: TypeAlias = int | np.random.Generator | None

MOST_RESAMPLES = 10**6


@dataclass(frozen=True)
class Settings:
    level: float
    plan: Plan
    lang: str

    @classmethod
    def of(
        cls,
        lang: str,
        rng: Rng = SEED,
        confidence_level: Rate | None = None,
        n_resamples: int | None = None,
        stratified: bool | None = None,
        n_jobs: int | None = None,
    ) -> "Settings":
        """Check a public function's options. Those that are None take their defaults."""
        defaults = cls(CONFIDENCE_LEVEL, Plan(N_RESAMPLES), lang)
        return defaults.override(_seed(rng), confidence_level, n_resamples, stratified, n_jobs)

    def override(
        self,
        rng: Rng = None,
        confidence_level: Rate | None = None,
        n_resamples: int | None = None,
        stratified: bool | None = None,
        n_jobs: int | None = None,
    ) -> "Settings":
        """Replace the settings that are given."""
        plan = self.plan
        if n_resamples is not None:
            count = options.whole("n_resamples", n_resamples, 10, MOST_RESAMPLES)
            plan = replace(plan, n_resamples=count)
        if rng is not None:
            plan = replace(plan, seed=_seed(rng))
        if stratified is not None:
            plan = replace(plan, stratified=options.choice("stratified", stratified, (True, False)))
        if n_jobs is not None:
            plan = replace(plan, n_jobs=_threads(n_jobs))
        level = self.level if confidence_level is None else options.confidence(confidence_level)
        return Settings(level, plan, self.lang)


def _seed(rng: Rng) -> int:
    """Settle on one integer, which the result records. None asks for a fresh one."""
    if rng is None or isinstance(rng, np.random.Generator | np.random.RandomState):
        return int.from_bytes((rng or np.random.default_rng()).bytes(4))
    return options.whole("rng", rng, 0, 2**128)


def _threads(n_jobs: int) -> int:
    """As in joblib, -1 is every core, -2 all but one, and so on."""
    count = options.whole("n_jobs", n_jobs, -1024, 1024)
    return max(count if count > 0 else (os.cpu_count() or 1) + 1 + count, 1)


def lost_resamples(kept: int, plan: Plan) -> list[Message]:
    """Report the unstratified resamples that held no case or no control."""
    if not kept:
        raise InputError("errors.all_resamples_lost")
    lost = plan.n_resamples - kept
    return [Message("notes.resamples_lost", n=lost, total=plan.n_resamples)] if lost else []
