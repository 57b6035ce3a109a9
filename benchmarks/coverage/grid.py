"""Simulate every population at every size, and print the table of a coverage page."""

import zlib
from itertools import product

import numpy as np

from benchmarks.tables import across, percent, spread, table

SIZES = ((5, 1000), (10, 100), (20, 200), (200, 20), (18, 22), (50, 150))


def seeded(*cell):
    return np.random.default_rng(zlib.crc32(repr(cell).encode()))


def averaged(studies):
    """Turn one dict for each study into the mean of each key, leaving out undefined results."""
    return {key: np.nanmean([each[key] for each in studies], axis=0) for key in studies[0]}


def report(simulate, names, sizes, n_studies, worst, first="Cases/controls"):
    """Print a row for each size, and each column's `worst` cell, which is min or max."""
    cells = list(product(sizes, names))
    results = across(simulate, [(name, size, n_studies) for size, name in cells])
    columns = {key: dict(zip(cells, (r[key] for r in results), strict=True)) for key in results[0]}
    rows = [
        [_written(size), *(spread([each[size, n] for n in names]) for each in columns.values())]
        for size in sizes
    ]
    rows.append(["Worst cell", *(_worst(each, worst) for each in columns.values())])
    table([first, *columns], rows)


def _worst(column, worst):
    shares = {cell: worst(np.ravel(share)) for cell, share in column.items()}
    size, name = worst(shares, key=shares.get)
    return f"{percent(shares[size, name])} at {_written(size)}; {name}"


def _written(size):
    return "/".join(map(str, size)) if isinstance(size, tuple) else size
