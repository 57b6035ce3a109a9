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
# What the first column holds.
LAYOUTS = ["codes", "numbers", "names", "none", "compatriots", "diagnoses"]


def made_up_word(rng, letters="bdfghklprtvz"):
    return "".join(rng.choices(letters, k=6)).title()


def people(rng, words):
    """Endless names in the script of these labels. Families recur, and some names are unusual."""
    start = {"均值": 0x4E00, "평균": 0xAC00}.get(words[0])
    letters = "бвгджзклмнпрст" if words[0] == "Среднее" else "bdfghklprtvz"

    def part():
        return chr(start + rng.randrange(2000)) if start else made_up_word(rng, letters)

    families = [part() for _ in range(200)]
    while True:
        (family,) = rng.choices(families, [1 / rank for rank in range(1, 201)])
        (n_given,) = rng.choices([1, 2, 3], [20, 79, 1] if start else [94, 5, 1])
        yield ("" if start else " ").join([family, *(part() for _ in range(n_given))])


def diagnoses(rng, n):
    """Sorted. A few are common, and the others rare."""
    names = [made_up_word(rng) for _ in range(rng.randrange(2, 12))]
    return sorted(rng.choices(names, [1 / rank for rank in range(1, len(names) + 1)], k=n))


def subjects(rng, layout):
    """A header and two groups of rows, with one to three markers of random precision."""
    places = [rng.choice([0, 1, 1, 2]) for _ in range(rng.choice([1, 1, 2, 3]))]
    groups, number = [], 0
    for shift, label in enumerate(rng.choice([("Benign", "Cancer"), (0, 1)])):
        groups.append([])
        for _ in range(rng.randrange(10, 60)):
            number += 1
            name = made_up_word(rng)
            first = {"codes": f"P{number:03}", "numbers": number, "names": name, "none": ""}
            values = (f"{rng.lognormvariate(3.5 + shift / 2, 0.5):.{x}f}" for x in places)
            groups[-1].append([first.get(layout), label, *values])
    return ["who", "class", *(f"m{i}" for i in range(len(places)))], groups


def relabelled(rng, groups, layout):
    """Fill the first column of the last two layouts. Gives the labels that such a file may use."""
    languages = [rng.choice(WORDS)] if layout == "compatriots" else WORDS
    names = people(rng, languages[0])
    for group in groups:
        firsts = names if layout == "compatriots" else diagnoses(rng, len(group))
        for row, first in zip(group, firsts, strict=False):
            row[0] = first
    return languages


def summaries(rows, words, chosen, places):
    columns = [[float(cell) for cell in column] for column in list(zip(*rows, strict=True))[2:]]
    return [
        [words[i], rows[0][1], *(round(STATISTICS[i](column), places) for column in columns)]
        for i in chosen
    ]


def with_summaries(rng, groups, languages):
    """The mean and up to four more statistics of each group, under it or under the table."""
    words, places = rng.choice(languages), rng.choice([1, 2, 6])
    chosen = range(rng.randrange(1, 6))
    first, second = (summaries(group, words, chosen, places) for group in groups)
    gap = [[]] * rng.randrange(2)
    if rng.random() < 0.5:
        return [*groups[0], *first, *gap, *groups[1], *second]
    return [*groups[0], *groups[1], *gap, *first, *second]


def one_summary(rng, groups, languages):
    """One statistic of the last group, under the table."""
    chosen = [rng.randrange(len(STATISTICS))]
    summary = summaries(groups[1], rng.choice(languages), chosen, rng.choice([1, 2, 6]))
    return [*groups[0], *groups[1], *summary]


def renamed(rng, groups, languages):
    """The last subject, and two others, are called by the words for summaries."""
    rows = [list(row) for group in groups for row in group]
    for row in (*rng.sample(rows, 2), rows[-1]):
        row[0] = rng.choice(rng.choice(languages))
    return rows


def unchanged(rng, groups, languages):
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
    languages = relabelled(rng, groups, layout) if layout in LAYOUTS[4:] else WORDS
    return outcome(header, change(rng, groups, languages), sum(map(len, groups)))


def row(change, layout, n_files):
    tally = Counter(trial(seed, layout, change) for seed in range(n_files))
    shares = (percent(tally[x] / n_files) for x in ("right", "asked", "wrong"))
    return [change.__name__, layout, *shares]


def run(studies):
    cells = [(x, y) for x in (unchanged, with_summaries, one_summary, renamed) for y in LAYOUTS]
    header = ["Change", "First column", "Right", "Asked", "Wrong"]
    table(header, (row(*cell, studies) for cell in cells))
