"""A random table, saved in a random supported form, reads back as it was."""

import csv
import json
import random
from pathlib import Path

import numpy as np
import pytest

from rocwise.files import delimited
from rocwise.text import InputError

SHARED = Path(__file__).parents[3] / "shared" / "files"
WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
LOCALES = [
    (["id", "marker", "disease"], ("Cancer", "Normal"), "Total", ["utf-8", "utf-8-sig"]),
    (["编号", "降钙素原", "诊断"], ("阳性", "阴性"), "合计", ["utf-8", "gb18030"]),
    (["番号", "検査値", "診断"], ("陽性", "陰性"), "合計", ["cp932", "utf-16"]),
]


def write_number(value, rng, mark, grouped, in_workbook):
    if value is None:
        return rng.choice([None, "NA", "N/A", ".", "#N/A"])
    if value < -500:
        return rng.choice(["<-500", "＜－５００", "< -500"])
    if in_workbook and rng.random() < 0.5:
        return value
    text = f"{value:,.2f}".translate({44: grouped * {".": ",", ",": "."}[mark], 46: mark})
    return rng.choice([text, f" {text} ", text.translate(WIDE)])


@pytest.mark.parametrize("seed", range(150))
def test_round_trip(save, pairs, monkeypatch, seed):
    rng = random.Random(seed)
    names, words, total, encodings = rng.choice(LOCALES)
    name = rng.choice(["a.csv"] * 5 + ["a.xlsx", "a.xls", "a.ods"])
    style = rng.choice(".,"), rng.random() < 0.5, name != "a.csv"
    subjects = [
        (i % 2, None if rng.random() < 0.1 else rng.randrange(-90_000, 500_000) / 100)
        for i in range(rng.randrange(6, 60))
    ]

    rows = [[rng.choice([str.upper, " {} ".format])(column) for column in names]]
    for number, (side, value) in enumerate(subjects):
        label = rng.choice([str, str.upper, "{} ".format])(words[1 - side])
        rows += [[None] * 3] * (rng.random() < 0.05)
        rows.append([f"P{number}", write_number(value, rng, *style), label])
    if rng.random() < 0.3:
        rows.append([total, sum(value for _, value in subjects if value and value >= -500), None])
    order = rng.sample(range(3), 3)
    rows = [[row[i] for i in order] for row in rows]
    rows = [["Study; 2026, final"], []] * (rng.random() < 0.5) + rows
    rows += [[], ["Source: laboratory"]] * (rng.random() < 0.5)

    options = {
        "encoding": rng.choice(encodings),
        "delimiter": rng.choice(",;\t"),
        "quoting": rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        "lineterminator": rng.choice(["\n", "\r\n"]),
    }
    monkeypatch.setattr(delimited, "_LARGE", rng.choice([0, 10**9]))
    path = save(name, rows, **(options if name == "a.csv" else {}))
    below = np.nextafter(-500, -np.inf)
    assert pairs(path, names[2], names[1], words[0], named=rng.random() < 0.5) == [
        (side, value and max(value, below)) for side, value in subjects
    ]


@pytest.mark.skipif(not SHARED.is_dir(), reason="the sample files are not part of the repository")
@pytest.mark.usefixtures("either_reader")
def test_sample_files(pairs):
    for entry in json.loads((SHARED / "expected.json").read_bytes()):
        arguments = SHARED / entry["file"], *entry["args"][1::2]
        if "refused_naming" in entry:
            with pytest.raises(InputError) as refusal:
                pairs(*arguments)
            assert all(word in str(refusal.value) for word in entry["refused_naming"])
            continue
        side, score = np.array([pair for pair in pairs(*arguments) if pair[1] is not None]).T
        auc = (np.sign(score[side == 1, None] - score[side == 0]).mean() + 1) / 2
        assert (auc, len(side)) == (pytest.approx(entry["auc"]), entry["rows_used"]), entry["file"]
