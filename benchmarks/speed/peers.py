"""Every feature, through the library and the command, beside its peers."""

import os
import subprocess
import sys
from pathlib import Path

from benchmarks.speed.contenders import seconds
from benchmarks.speed.inputs import SHAPES, write
from benchmarks.tables import duration, table

R_SCRIPT = str(Path(__file__).with_name("contenders.R"))
RAPIDSTATS = ("rapidstats", "rapidstats-poisson")
LARGEST_FOR_R = 1_000_000  # beyond it, one curve takes R minutes

# A job's peers, its sizes, and its options on the command line.
SMALL, ALL = (40, 1000, 100_000), (40, 1000, 100_000, 1_000_000, 10_000_000)
JOBS = {
    "auc": (["rapidstats", "scipy-sklearn", "pROC"], ALL, "--cutoff 3"),
    "cutoff": (["pROC"], SMALL, "--cutoff topleft"),
    "paired": (["pROC"], ALL[:-1], "--cutoff 3 --score b"),
    "auc-bootstrap": ([*RAPIDSTATS, "pROC"], SMALL, "--cutoff 3 --auc-interval bootstrap"),
    "clusters": (["scipy-sklearn"], SMALL[1:], "--cutoff topleft --cluster pair"),
    "partial": (["scipy-sklearn"], SMALL[1:], "--cutoff 3 --partial-specificity 0.9 1"),
    "band": (["scipy-sklearn"], SMALL[1:], "--cutoff 3 --band pointwise"),
    "precision": (["scipy-sklearn", *RAPIDSTATS], SMALL[1:], "--cutoff 3 --precision-recall"),
}


def launcher(who):
    if who == "pROC":
        return [os.environ.get("RSCRIPT", "Rscript"), R_SCRIPT]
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
    """Show the first shape's times, and our least lead over any peer on any shape."""
    peers, _, options = JOBS[job]
    ours = times(job, "rocwise", stems)
    in_reach = [who for who in peers if who != "pROC" or n_rows <= LARGEST_FOR_R]
    theirs = {who: found for who in in_reach if (found := times(job, who, stems))[0]}
    fastest = min(theirs, key=lambda who: theirs[who][0])
    pairs = (pair for found in theirs.values() for pair in zip(found, ours, strict=True))
    lead = min(peer[0] / own[0] for peer, own in pairs if peer)
    own_times = duration(*ours[0]), duration(command(stems[0], options))
    peer_time = f"{fastest}, {duration(*theirs[fastest][0])}"
    return [job, f"{n_rows:,}", *own_times, peer_time, f"{lead:,.{lead < 20:d}f}×"]


def run(folder, seed, jobs, most_rows):
    inputs = {}

    def stems(n_rows):
        if n_rows not in inputs:
            inputs[n_rows] = [str(write(folder, n_rows, shape, seed)) for shape in SHAPES[::3]]
        return inputs[n_rows]

    cells = [(job, n) for job in jobs or JOBS for n in JOBS[job][1] if n <= most_rows]
    table(
        ["Job", "Rows", "Library", "Command", "Fastest peer", "Least lead"],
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
