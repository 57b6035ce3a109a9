"""How often the reader is right about pasted rows, patients and negative codes."""

import io
import random
from collections import Counter

import rocwise as rw
from benchmarks.tables import percent, table
from rocwise.columns import DoubtError, scores

VALUES = {
    "measurements": lambda rng, ill: round(rng.lognormvariate(2 + ill / 2, 0.6), 1),
    "scores": lambda rng, ill: max(0, round(rng.gauss(10 + 4 * ill, 4))),
    "ratings": lambda rng, ill: min(5, max(1, round(rng.gauss(2.3 + 1.4 * ill, 1)))),
}


def subjects(rng, kind):
    sizes = rng.randrange(10, 100), rng.randrange(10, 100)
    return [(ill, VALUES[kind](rng, ill)) for ill in (0, 1) for _ in range(sizes[ill])]


def outcome(header, rows):
    text = "\n".join(",".join(map(str, row)) for row in [header, *rows])
    try:
        data = rw.read(io.BytesIO(text.encode()), ["ill", "marker"])
        scores(data.column("marker"))
        return "plain" if data.design().cluster is None else "clustered"
    except DoubtError:
        return "asked"


def unchanged(rng, kind):
    return outcome(["ill", "marker"], subjects(rng, kind))


def sorted_in_batches(rng, kind):
    batches = [sorted(subjects(rng, kind)) for _ in range(rng.randrange(1, 5))]
    return outcome(["ill", "marker"], [row for batch in batches for row in batch])


def block_pasted(rng, kind):
    rows, size = subjects(rng, kind), rng.randrange(5, 21)
    start = rng.randrange(len(rows) - size + 1)
    return outcome(["ill", "marker"], rows + rows[start : start + size])


def all_pasted(rng, kind):
    return outcome(["ill", "marker"], 2 * subjects(rng, kind))


def negative_codes(rng, kind):
    rows = subjects(rng, kind)
    for i in rng.sample(range(len(rows)), rng.randrange(1, 4)):
        rows[i] = rows[i][0], rng.choice([-2, -3, -4])
    return outcome(["ill", "marker"], rows)


def true_negatives(rng, kind):
    """The lowest few values are truly below zero."""
    rows = subjects(rng, kind)
    zero = sorted(value for _, value in rows)[rng.randrange(1, 10)]
    return outcome(["ill", "marker"], [(ill, round(value - zero, 1)) for ill, value in rows])


def coded(rng, kind, rows):
    """Rows of a code, a class, an age and a sex, with or without the last two."""
    size = 2 if kind == "alone" else 4
    rows = [(*row[:size], VALUES["measurements"](rng, row[1])) for row in rows]
    return outcome([*["code", "ill", "age", "sex"][:size], "marker"], rows)


def person(rng):
    return round(rng.gauss(60, 12)), rng.choice("FM")


def diagnoses(rng, kind):
    rows = []
    for ill, letters in ((1, "C"), (0, "DJKN")):
        codes = [f"{rng.choice(letters)}{rng.randrange(97):02}" for _ in range(12)]
        chosen = sorted(rng.choices(codes, k=rng.randrange(30, 80)))
        rows += [(code, ill, *person(rng)) for code in chosen]
    return coded(rng, kind, rows)


def patients(rng, kind):
    """Each has one to four rows, a year apart. Their codes count up, or are long."""
    rows, is_long = [], rng.random() < 0.5
    for number in range(1, rng.randrange(20, 60)):
        code = f"Z{rng.randrange(10**6):06}" if is_long else f"P{number:02}"
        ill, (age, sex) = rng.randrange(2), person(rng)
        rows += [(code, ill, age + year, sex) for year in range(rng.randrange(1, 5))]
    return coded(rng, kind, rows)


def row(design, kind, n_files):
    tally = Counter(design(random.Random(seed), kind) for seed in range(n_files))
    shares = (percent(tally[x] / n_files) for x in ("plain", "asked", "clustered"))
    return [design.__name__, kind, *shares]


def run(studies):
    designs = unchanged, sorted_in_batches, block_pasted, all_pasted, negative_codes, true_negatives
    cells = [(design, kind) for design in designs for kind in VALUES]
    cells += [(x, kind) for x in (diagnoses, patients) for kind in ("alone", "with age and sex")]
    header = ["Design", "Kind", "Read as it is", "Asked", "Clustered"]
    table(header, (row(*cell, studies) for cell in cells))
