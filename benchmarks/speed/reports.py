"""The size of a report, and the time of the whole command that writes it."""

from pathlib import Path

from benchmarks.speed.inputs import write
from benchmarks.speed.peers import command
from benchmarks.tables import duration, table


def run(folder, seed, *_):
    report, rows = Path(folder) / "report.html", []
    for n_rows, markers in ((40, 1), (200, 2), (1_000_000, 1), (1_000_000, 2)):
        stem = write(folder, n_rows, "continuous", seed)
        time = command(stem, f"-o {report}" + " --score b" * (markers - 1))
        rows.append(
            [f"{n_rows:,}", markers, duration(time), f"{report.stat().st_size / 1000:.0f} kB"]
        )
    table(["Rows", "Markers", "Time", "Size"], rows)
