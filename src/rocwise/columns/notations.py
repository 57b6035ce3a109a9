"""What a laboratory writes around a number: limits, flags, a unit, a titre; and grades of plus."""

import re

import polars as pl

from rocwise.columns.column import Column
from rocwise.columns.distinct import Label, distinct_labels
from rocwise.columns.sides import NEGATIVE_WORDS
from rocwise.columns.spelling import DASHES, INVISIBLE, MISSING_WORDS, label_key, name_key

# Not NFKC, which would turn 10² into 102.
_NARROW = (
    {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
    | dict.fromkeys(DASHES, "-")
    | dict.fromkeys(INVISIBLE, "")
    | dict.fromkeys("\u00a0\u2009\u202f\u3000", " ")
    | {"’": "'", "∞": "inf", "﹤": "<", "﹥": ">", "。": ".", "∶": ":", "µ": "μ"}
)
_BELOW = r"^(?:<=?|[≤≦⩽]|小于等于|小于|低于)\s*|\s*(?:未満|未满|以下)$"
_ABOVE = r"^(?:>=?|[≥≧⩾]|大于等于|大于|高于)\s*|\s*(?:以上|超)$"
# A mark for a value outside its reference range. The L of "mg/L" is none.
_SIGN, _LETTER = r"[↑↓▲▼*!]+", r"(?:HH?|LL?|N|(?i:high|low)|偏?[高低])[*!]?"
_FLAGS = (
    rf"^(?:{_SIGN}|{_LETTER}\s)\s*(.*[0-9].*)$",
    rf"^(.*[0-9].*?)\s*(?:{_SIGN}|[(\[](?:{_SIGN}|{_LETTER}|[-+±])[)\]])$",
    rf"^(.*[0-9%]|.*[0-9].*[^/\s]\s)\s*{_LETTER}$",
    r"^(.*[0-9])\s+(?:\+{1,2}|-{1,2})$",  # the space tells it from the grade 2+
)
# A unit starts with a letter, or with a power of ten, as in 5.2 ×10^9/L.
_WITH_UNIT = (
    r"^(.*?[0-9](?:e[+-]?[0-9]+)?)\s*((?:[\p{L}°℃‰/\u3380-\u33df]|[×*]\s*10|\s10[\^\p{No}]).*)?$"
)
_NUMERATOR = r"[0-9]\s*(\p{L}+)\s*(?:/|$)"  # the mU of 2.5 mU/L
_INNER_ARROW = r"([0-9])\s*[↑↓]+"  # as in 7.2↑ mg/L
_INNER_LIMIT = r"^1\s*:\s*([<>≤≥≦≧]=?)"  # as in 1:<40
_TITRE = r"^(?:1\s*[:/]|[×x])\s*([0-9]+|[0-9]{1,3},[0-9]{3})$"
_SPACED = r"^[+-]?[1-9][0-9]{0,2}(?:[ '][0-9]{3})+(?:[.,][0-9]*)?$"
_PLUSES = re.compile(r"(\++)|([1-6])\+|\+([1-6])")
_MOST_SPELLINGS = 40


def undress(text: pl.Series, positions: pl.Series) -> pl.DataFrame:
    """Part each cell that is no plain number into a numeral and what is written around it."""
    cell, numeral = pl.col("cell"), pl.col("numeral")
    cells = text.gather(positions)
    # Most such columns merely have commas, and are spared all the patterns.
    is_simple = cells.str.contains(r"^-?[0-9.,]*[0-9]$")
    parts = pl.LazyFrame({"written": cells.filter(~is_simple).unique()}).with_columns(
        cell=pl.first().str.replace_many(_NARROW).str.strip_chars()
    )
    for flag in _FLAGS:
        parts = parts.with_columns(cell.str.replace(flag, "${1}").str.strip_chars())
    parts = parts.with_columns(
        cell.str.replace(_INNER_ARROW, "${1}").str.replace(_INNER_LIMIT, "${1}1:")
    )
    bare = cell.str.replace(f"{_BELOW}|{_ABOVE}", "")
    unit = numeral.str.extract(_WITH_UNIT, 2).str.replace_many({" ": "", "μ": "u"})
    is_titre = numeral.str.contains(_TITRE)
    dilution = numeral.str.extract(_TITRE).str.replace(",", "")
    parts = (
        parts.with_columns(cell.str.to_lowercase(), numerator=cell.str.extract(_NUMERATOR))
        .with_columns(
            below=cell.str.contains(_BELOW),
            above=cell.str.contains(_ABOVE),
            percent=bare.str.ends_with("%"),
            numeral=bare.str.replace(r"\s*%$", "").str.strip_prefix("'"),
        )
        .with_columns(
            titre=is_titre,
            unit=pl.when(~is_titre).then(unit),
            numeral=dilution.fill_null(numeral.str.replace(_WITH_UNIT, "${1}")),
        )
        .with_columns(
            numeral=pl.when(cell.is_in(list(MISSING_WORDS)))
            .then(None)
            .when(numeral.str.contains(_SPACED))
            .then(numeral.str.replace_all("[ ']", ""))
            .when(numeral.str.contains("nan"))  # "<NaN" is no limit
            .then(cell)
            .when(pl.col("titre").any() & cell.str.strip_suffix(".").is_in(list(NEGATIVE_WORDS)))
            .then(pl.lit("0"))
            .otherwise(numeral)
        )
    )
    rows = pl.LazyFrame({"position": positions, "written": cells, "simple": is_simple})
    return (
        rows.join(parts, on="written", how="left", maintain_order="left")
        .with_columns(
            pl.col("below", "above", "percent", "titre").fill_null(False),
            numeral=pl.when("simple").then("written").otherwise(numeral),
        )
        .collect()
    )


def case_matters(first: str, second: str) -> bool:
    """Whether two spellings of a unit may be two units, as mU and MU, mM and mm, or g and G are.

    Where more letters differ, as in mg and MG, one was merely typed in capitals.
    """
    differing = [a.lower() for a, b in zip(first, second, strict=False) if a != b]
    return differing in (["m"], ["g"])


def plus_grades(column: Column, text: pl.Series) -> dict[Label, float] | None:
    """The strength of each label, if all are grades such as -, ±, +, ++ and 3+."""
    if text.head(1000).n_unique() > _MOST_SPELLINGS or not text.str.contains("[+＋]").any():
        return None
    written = {x: name_key(x.name) for x in distinct_labels(column) if not x.means_missing}
    # Beside a bare +, and with nothing else in brackets, (+) may be the German for weakly positive.
    if "+" in written.values() and [x for x in written.values() if "(" in x] == ["(+)"]:
        return None
    strengths = {label: _strength(signs) for label, signs in written.items()}
    known = {label: strength for label, strength in strengths.items() if strength is not None}
    return known if len(known) == len(strengths) else None


def _strength(key: str) -> float | None:
    signs = re.sub(r"^\w*\((.+)\)$", r"\1", key)  # as in (++) and 阳性(+)
    if label_key(signs.removesuffix(".")) in {*NEGATIVE_WORDS, "0"}:
        return 0
    if signs in ("±", "+-", "+/-", "-/+", "trace", "弱阳性", "弱陽性"):
        return 0.5
    if pluses := _PLUSES.fullmatch(signs):
        return len(pluses[1]) if pluses[1] else int(pluses[2] or pluses[3])
    return None
