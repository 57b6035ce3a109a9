"""Areas and clustered cutoffs of large samples, against the plain AUC and a full bootstrap."""

from functools import partial

import rocwise as rw
from benchmarks.speed.contenders import seconds
from benchmarks.speed.growth import peak_bytes
from benchmarks.speed.inputs import make
from benchmarks.tables import duration, percent, table

SHAPES = "continuous", "continuous-rare", "tied"
AREAS = {
    "Partial AUC": lambda curve: curve.partial_auc(specificity=(0.9, 1)).raw,
    "Average precision": lambda curve: curve.precision_recall().average_precision,
}


def times(n_rows, shape, seed):
    """Each area's time includes building the curve."""
    study = make(n_rows, shape, seed)
    curve = partial(rw.roc, study["truth"], study["a"])
    plain = seconds(curve)
    taken = [seconds(lambda area=area: area(curve())) for area in AREAS.values()]
    taken.append(seconds(lambda: curve(cluster=study["pair"]).at()))
    cells = [f"{duration(each)} ({each / plain:.1f}×)" for each in taken]
    both = partial(rw.compare, study["truth"], {"a": study["a"], "b": study["b"]})
    return [f"{n_rows:,}", shape, duration(plain), *cells, f"{peak_bytes(both) / 1e6:,.0f} MB"]


def errors(n_rows, shape, clustered, seed):
    """Give the larger distance of a limit from the full bootstrap's, as a share of its width."""
    study = make(n_rows, shape, seed)
    cluster = study["pair"] if clustered else None
    fast, full = (
        rw.roc(study["truth"], study["a"], cluster=cluster, auc_interval=interval)
        for interval in ("logit", "bootstrap")
    )
    row = [f"{n_rows:,}", shape + (", clustered" if clustered else "")]
    for area in AREAS.values():
        ours, theirs = area(fast), area(full)
        distance = max(abs(ours.low - theirs.low), abs(ours.high - theirs.high))
        row.append(f"{percent(distance / (theirs.high - theirs.low))}%")
    return row


def run(_folder, seed, _jobs, most_rows):
    sizes = [n for n in (1_000_000, 10_000_000) if n <= most_rows]
    header = ["Rows", "Scores", "AUC", *AREAS, "Clustered cutoff", "Paired comparison's memory"]
    table(header, (times(n, shape, seed) for n in sizes for shape in SHAPES))
    cells = [(shape, clustered) for shape in SHAPES[:2] for clustered in (False, True)]
    table(["Rows", "Scores", *AREAS], (errors(100_000, *cell, seed) for cell in cells))
