"""Analyse data that live in Dask: count the rows there, and pass only the counts.

Spark and SQL work alike: `SELECT score, diseased, COUNT(*) ... GROUP BY score, diseased`.
The answer is exactly that of the full rows. Needs the `dask` extra.
"""

import dask.dataframe as dd
import numpy as np
import pandas as pd

import rocwise as rw


def screening_records(n_rows: int = 200_000) -> dd.DataFrame:
    """Make up some records. Real ones would come from `dd.read_parquet`."""
    rng = np.random.default_rng(0)
    diseased = rng.random(n_rows) < 0.05
    score = rng.normal(50 + 15 * diseased, 10).round(1)
    return dd.from_pandas(pd.DataFrame({"diseased": diseased, "score": score}), npartitions=8)


def curve_from(records: dd.DataFrame) -> rw.Curve:
    # dropna=False keeps the rows with a missing value, so that rocwise can report them.
    sizes = records.groupby(["score", "diseased"], dropna=False).size().compute()
    return rw.roc("diseased", "score", counts="n", data=sizes.reset_index(name="n"))


if __name__ == "__main__":
    print(curve_from(screening_records()).table("youden", min_sensitivity=0.9))
