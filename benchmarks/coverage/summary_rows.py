"""How often the reader finds summary rows, and how often it takes a subject for one."""

import io
import random
import statistics
from collections import Counter

import rocwise as rw
from benchmarks.tables import percent, table
from rocwise.columns import DoubtError

STATISTICS = [statistics.mean, statistics.stdev, len, statistics.median, sum]
WORDS = [
    ["Mean", "SD", "n", "Median", "Total"],
    ["均值", "标准差", "例数", "中位数", "合计"],
    ["Mittelwert", "Streuung", "Anzahl", "Zentralwert", "Summe"],
    ["Среднее", "СКО", "Число", "Медиана", "Итого"],
    ["평균", "표준편차", "개수", "중앙값", "합계"],
]
LAYOUTS = ["codes", "numbers", "names", "none"]  # what the first column holds


def subjects(rng, layout):
    """A header and two groups of rows, with one to three markers of random precision."""
    places = [rng.choice([0, 1, 1, 2]) for _ in range(rng.choice([1, 1, 2, 3]))]
    groups, number = [], 0
    for shift, label in enumerate(rng.choice([("Benign", "Cancer"), (0, 1)])):
        groups.append([])
        for _ in range(rng.randrange(10, 60)):
            number += 1
            name = "".join(rng.choices("bdfghklprtvz", k=6)).title()
            first = {"codes": f"P{number:03}", "numbers": number, "names": name, "none": ""}
            values = (f"{rng.lognormvariate(3.5 + shift / 2, 0.5):.{x}f}" for x in places)
            groups[-1].append([first[layout], label, *values])
    return ["who", "class", *(f"m{i}" for i in range(len(places)))], groups


def summaries(rows, words, chosen, places):
    columns = [[float(cell) for cell in column] for column in list(zip(*rows, strict=True))[2:]]
    return [
        [words[i], rows[0][1], *(round(STATISTICS[i](column), places) for column in columns)]
        for i in chosen
    ]


def with_summaries(rng, groups):
    """The mean and up to four more statistics of each group, under it or under the table."""
    words, places = rng.choice(WORDS), rng.choice([1, 2, 6])
    chosen = range(rng.randrange(1, 6))
    first, second = (summaries(group, words, chosen, places) for group in groups)
    gap = [[]] * rng.randrange(2)
    if rng.random() < 0.5:
        return [*groups[0], *first, *gap, *groups[1], *second]
    return [*groups[0], *groups[1], *gap, *first, *second]


def one_summary(rng, groups):
    """One statistic of the last group, under the table."""
    chosen = [rng.randrange(len(STATISTICS))]
    summary = summaries(groups[1], rng.choice(WORDS), chosen, rng.choice([1, 2, 6]))
    return [*groups[0], *groups[1], *summary]


def renamed(rng, groups):
    """The last subject, and two others, are called by the words for summaries."""
    rows = [list(row) for group in groups for row in group]
    for row in (*rng.sample(rows, 2), rows[-1]):
        row[0] = rng.choice(rng.choice(WORDS))
    return rows


def unchanged(rng, groups):
    return [row for group in groups for row in group]


def outcome(header, rows, n_subjects):
    text = "\n".join(",".join(map(str, row)) for row in [header, *rows])
    try:
        n = len(rw.read(io.BytesIO(text.encode()), ["class", "m0"]).column("m0"))
    except DoubtError:
        return "asked"
    return "right" if n == n_subjects else "wrong"


def trial(seed, layout, change):
    rng = random.Random(seed)
    header, groups = subjects(rng, layout)
    return outcome(header, change(rng, groups), sum(map(len, groups)))


def row(change, layout, n_files):
    tally = Counter(trial(seed, layout, change) for seed in range(n_files))
    shares = (percent(tally[x] / n_files) for x in ("right", "asked", "wrong"))
    return [change.__name__, layout, *shares]


def run(studies):
    cells = [(x, y) for x in (unchanged, with_summaries, one_summary, renamed) for y in LAYOUTS]
    header = ["Change", "First column", "Right", "Asked", "Wrong"]
    table(header, (row(*cell, studies) for cell in cells))
