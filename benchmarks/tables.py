"""Run cells in parallel, and print Markdown tables for the docs."""

import numpy as np
from joblib import Parallel, delayed


def across(function, cells):
    return Parallel(-1)(delayed(function)(*cell) for cell in cells)


def percent(share):
    return f"{100 * share:.1f}"


def spread(shares):
    """Write the mean, with the lowest and highest cell."""
    return f"{percent(np.mean(shares))} ({percent(np.min(shares))} to {percent(np.max(shares))})"


def table(header, rows):
    print()
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
