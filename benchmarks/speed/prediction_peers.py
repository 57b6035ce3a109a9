"""R's peers for risks and follow-up. RSCRIPT names an Rscript with rms and riskRegression."""

import os
import subprocess
from pathlib import Path

import polars as pl

from benchmarks.tables import duration


def r_seconds(package, studies, folder):
    files = [Path(folder) / f"{package}_{place}.csv" for place in range(len(studies))]
    for study, file in zip(studies, files, strict=True):
        pl.DataFrame(study).write_csv(file)
    script = Path(__file__).with_suffix(".R")
    words = [os.environ.get("RSCRIPT", "Rscript"), script, package, *files]
    return list(map(float, subprocess.check_output(words, text=True).split()))


def beside(ours, theirs):
    return [duration(ours), duration(theirs), f"{theirs / ours:.1f}×"]
