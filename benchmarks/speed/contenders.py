"""Each job as each Python library does it: python -m benchmarks.speed.contenders JOB WHO STEM...

Prints the seconds for each input. A trailing * marks a time extrapolated from fewer resamples.
"""

import sys
import time

import numpy as np

from benchmarks.speed.inputs import load, make

N_RESAMPLES, PATIENCE = 2000, 2.5


def rocwise_jobs():
    import rocwise as rw

    return {
        "cutoff": lambda y, a, b, ids, n: rw.roc(y, a, n_resamples=n).at("topleft"),
        "auc-bootstrap": lambda y, a, b, ids, n: rw.roc(
            y, a, n_resamples=n, auc_interval="bootstrap"
        ),
        "auc": lambda y, a, b, ids, n: rw.roc(y, a),
        "paired": lambda y, a, b, ids, n: rw.compare(y, {"a": a, "b": b}),
        "clusters": lambda y, a, b, ids, n: rw.roc(y, a, cluster=ids, n_resamples=n).at("topleft"),
        "partial": lambda y, a, b, ids, n: rw.roc(y, a, n_resamples=n).partial_auc(
            specificity=(0.9, 1)
        ),
        "band": lambda y, a, b, ids, n: rw.roc(y, a).band(),
        "precision": lambda y, a, b, ids, n: rw.roc(y, a, n_resamples=n).precision_recall(),
    }


def rapidstats_jobs(sampling):
    import rapidstats

    def bootstrap(n):
        return rapidstats.Bootstrap(n, sampling_method=sampling, seed=0)

    return {
        "auc-bootstrap": lambda y, a, b, ids, n: bootstrap(n).roc_auc(y, a),
        "auc": lambda y, a, b, ids, n: rapidstats.metrics.roc_auc(y, a),
        "precision": lambda y, a, b, ids, n: bootstrap(n).average_precision(y, a),
    }


def scipy_jobs():
    from scipy.stats import bootstrap
    from sklearn.metrics import average_precision_score, roc_auc_score, roc_curve

    def resampled(samples, statistic, n):
        return bootstrap(
            samples, statistic, n_resamples=n, method="percentile", batch=1, vectorized=False, rng=0
        )

    def stratified(metric):
        def statistic(cases, controls):
            return metric(
                np.arange(len(cases) + len(controls)) < len(cases), np.r_[cases, controls]
            )

        return lambda y, a, b, ids, n: resampled((a[y], a[~y]), statistic, n)

    def by_patient(y, a, b, ids, n):
        def top_left(patients):
            rows = np.r_[2 * patients, 2 * patients + 1]
            fpr, tpr, cutoffs = roc_curve(y[rows], a[rows])
            best = np.hypot(fpr, 1 - tpr).argmin()
            return np.array([cutoffs[best], tpr[best], fpr[best]])

        return resampled((np.unique(ids),), top_left, n)

    return {
        "auc": lambda y, a, b, ids, n: roc_auc_score(y, a),
        "clusters": by_patient,
        "partial": stratified(lambda y, a: roc_auc_score(y, a, max_fpr=0.1)),
        "band": stratified(lambda y, a: np.interp(np.linspace(0, 1, 101), *roc_curve(y, a)[:2])),
        "precision": stratified(average_precision_score),
    }


LIBRARIES = {
    "rocwise": rocwise_jobs,
    "rapidstats": lambda: rapidstats_jobs("multinomial"),
    "rapidstats-poisson": lambda: rapidstats_jobs("poisson"),
    "scipy-sklearn": scipy_jobs,
}


def seconds(call, budget=0.5):
    """Take the median of as many runs as fit in the budget.

    A first run pays for fresh memory, so there are at least three, unless that takes long.
    """
    times = []
    while len(times) < 25 and sum(times) < (budget if len(times) >= 3 else max(budget, 4)):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return float(np.median(times))


def timed(job, data, resamples, least):
    """Run all the resamples if that is quick; else extend the line through two smaller runs."""
    if not resamples:
        return f"{seconds(lambda: job(*data, N_RESAMPLES))}"
    first = seconds(lambda: job(*data, least), budget=0.05)
    more = 3 * least
    while True:
        second = seconds(lambda n=more: job(*data, n), budget=0.05)
        whole = second + max(second - first, 0) / (more - least) * (N_RESAMPLES - more)
        if whole < PATIENCE or 3 * more > N_RESAMPLES:
            return f"{seconds(lambda: job(*data, N_RESAMPLES))}"
        if second > max(2 * first, 0.3) or second > 3 * PATIENCE:
            return f"{whole}*"
        more *= 3


if __name__ == "__main__":
    name, who, *stems = sys.argv[1:]
    job = LIBRARIES[who]()[name]
    job(*make(1000, "continuous", seed=0).values(), 10)  # loads what is loaded on first use
    for stem in stems:
        resamples = name not in ("auc", "paired") and (name, who) != ("band", "rocwise")
        print(timed(job, load(stem), resamples, 10 if who == "rocwise" else 2), flush=True)
