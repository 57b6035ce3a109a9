"""Run cells in parallel, and print Markdown tables for the docs."""

from itertools import chain

import numpy as np
from joblib import Parallel, delayed


def across(function, cells):
    return Parallel(-1)(delayed(function)(*cell) for cell in cells)


def percent(share):
    return f"{100 * share:.1f}"


def spread(shares):
    """Write the mean, with the lowest and highest cell."""
    return f"{percent(np.mean(shares))} ({percent(np.min(shares))} to {percent(np.max(shares))})"


def duration(seconds, mark=""):
    amount, unit = (1000 * seconds, "ms") if seconds < 1 else (seconds, "s")
    return f"{amount:,.{2 if amount < 1 else 1 if amount < 20 else 0}f} {unit}" + "†" * bool(mark)


def table(header, rows):
    print()
    for row in chain([header, ["---"] * len(header)], rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
