"""Every feature, through the library and the command, beside its peers."""

import os
import subprocess
import sys
from pathlib import Path

from benchmarks.speed.contenders import seconds
from benchmarks.speed.inputs import SHAPES, write
from benchmarks.tables import duration, table

R_SCRIPT = str(Path(__file__).with_name("contenders.R"))
R_PACKAGES = {"pROC": "RSCRIPT_PROC", "cutpointr": "RSCRIPT_CUTPOINTR"}
RAPIDSTATS = ("rapidstats", "rapidstats-poisson")
LARGEST_FOR_R = 1_000_000  # beyond it, one curve takes R minutes
LARGEST_RESAMPLED_COMMAND = 100_000

# A job's peers, its sizes beyond the usual ones, and its options on the command line.
USUAL_SIZES = (40, 1000, 100_000, 10_000_000)
JOBS = {
    "cutoff": (["pROC", "cutpointr"], [1_000_000], "--cutoff topleft"),
    "auc-bootstrap": ([*RAPIDSTATS, "pROC"], [], "--cutoff 3 --auc-interval bootstrap"),
    "auc": (["rapidstats", "scipy-sklearn", "pROC"], [1_000_000], "--cutoff 3"),
    "paired": (["pROC"], [1_000_000], "--cutoff 3 --score b"),
    "clusters": (["scipy-sklearn"], [10_000], "--cutoff topleft --cluster pair"),
    "partial": (["scipy-sklearn"], [10_000], "--cutoff 3 --partial-specificity 0.9 1"),
    "band": (["scipy-sklearn"], [10_000], "--cutoff 3 --band pointwise"),
    "precision": (["scipy-sklearn", *RAPIDSTATS], [10_000], "--cutoff 3 --precision-recall"),
}


def launcher(who):
    if who in R_PACKAGES:
        return [os.environ.get(R_PACKAGES[who], "Rscript"), R_SCRIPT]
    return [sys.executable, "-m", "benchmarks.speed.contenders"]


def times(job, who, stems):
    """Return (seconds, mark) for each input. Those from a crash onward are None."""
    done = subprocess.run([*launcher(who), job, who, *stems], capture_output=True, text=True)
    found = [(float(line.rstrip("*")), "*" * line.endswith("*")) for line in done.stdout.split()]
    return found + [None] * (len(stems) - len(found))


def whole_process(arguments):
    return seconds(lambda: subprocess.run(arguments, capture_output=True, check=True), budget=1.5)


def command(stem, options):
    words = f"-m rocwise roc {stem}.csv --truth truth --score a {options}".split()
    return whole_process([sys.executable, *words])


def row(job, n_rows, stems):
    """Show the first shape's times, and the range of our lead over all the shapes."""
    peers, _, options = JOBS[job]
    ours = times(job, "rocwise", stems)
    leads = []
    for who in peers:
        if who in R_PACKAGES and n_rows > LARGEST_FOR_R:
            continue
        theirs = times(job, who, stems)
        ratios = [a[0] / b[0] for a, b in zip(theirs, ours, strict=True) if a]
        if not ratios:
            leads.append(f"{who} crashed")
            continue
        lead = f"{min(ratios):,.{min(ratios) < 20:d}f}× to {max(ratios):,.{max(ratios) < 20:d}f}×"
        leads.append(f"{who} {duration(*theirs[0])}: {lead}" + " (then crashed)" * (None in theirs))
    slow = ours[0][1] and n_rows > LARGEST_RESAMPLED_COMMAND
    by_command = "not run" if slow else duration(command(stems[0], options))
    return [job, f"{n_rows:,}", duration(*ours[0]), by_command, "; ".join(leads) or "none run"]


def run(folder, seed, jobs, most_rows):
    inputs = {}

    def stems(n_rows):
        shapes = SHAPES if n_rows < 1_000_000 else SHAPES[::3]
        if n_rows not in inputs:
            inputs[n_rows] = [str(write(folder, n_rows, shape, seed)) for shape in shapes]
        return inputs[n_rows]

    cells = [
        (job, n)
        for job in jobs or JOBS
        for n in sorted({*USUAL_SIZES, *JOBS[job][1]})
        if n <= most_rows
    ]
    table(
        ["Job", "Rows", "Library", "Command", "Peer's time: our lead"],
        (row(job, n, stems(n)) for job, n in cells),
    )
    rows = []
    for n_rows in (40, 1000):
        stem = stems(n_rows)[0]
        ours, theirs = (
            command(stem, "--cutoff topleft"),
            whole_process([*launcher("pROC"), "command", "pROC", stem]),
        )
        rows.append([f"{n_rows:,}", duration(ours), duration(theirs), f"{theirs / ours:.1f}×"])
    table(["Rows", "rocwise roc", "Rscript and pROC", "Lead"], rows)
