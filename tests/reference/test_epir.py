"""Agreement of the `log` intervals with R's epiR. `epir.R` wrote `epir.json`."""

import json
import math
from pathlib import Path

import pytest

import rocwise as rw

TABLES = json.loads(Path(__file__).with_name("epir.json").read_text())["tables"]


@pytest.mark.parametrize("table", TABLES, ids=lambda table: str(list(table["cells"].values())))
def test_log_intervals_are_epirs_or_score_intervals_where_those_collapse(table):
    log, score = (
        rw.from_counts(**table["cells"], interval=interval, confidence_level=table["level"])
        for interval in ("log", "score")
    )
    for name, expected in table["measures"].items():
        (value, low, high), found = map(float, expected), getattr(log, name)
        assert found.value == pytest.approx(value, rel=1e-9, nan_ok=True), name
        if math.isnan(value):
            assert math.isnan(found.low), name
        elif low < high:
            assert (found.low, found.high) == pytest.approx((low, high), rel=1e-9), name
        else:
            assert found == getattr(score, name), name
