"""Tell a label such as "Mittelwert" from the people's names around it, without knowing the word."""

import unicodedata
from collections import Counter
from functools import cache
from itertools import groupby

import polars as pl

_FEW = 4  # labels, such as a mean and an SD for each of two groups
_SAMPLE = 300


class People:
    """A column of names. The last are examined, since that is where summaries are."""

    def __init__(self, cells: pl.Series) -> None:
        self._cells = cells
        self._names: list[str] = cells.tail(_SAMPLE).drop_nulls().unique().to_list()

    def misshapen(self) -> pl.Series:
        """The cells that are written as hardly any other is, if the rest are alike. Else null."""
        forms = {name: _form(name) for name in self._names}
        sizes, few = Counter(forms.values()), min(_FEW, len(forms) / 10)
        rare = [name for name, form in forms.items() if sizes[form] <= few]
        is_odd = self._cells.is_in(rare if len(rare) <= _FEW else [])
        return self._cells.set(~is_odd.fill_null(False), None)

    def is_stranger(self, row: int) -> bool:
        """Whether no other name shares a part with this row's, as people's names often do."""
        if (name := self._cells[row]) is None:
            return False
        own = _parts(name)
        return all(other == name or own.isdisjoint(_parts(other)) for other in self._names)


def _form(name: str) -> tuple[object, ...]:
    """The scripts, capitals and spaces in order, and the length if it is Chinese or the like."""
    return *(kind for kind, _ in groupby(map(_kind, name))), sum(map(_is_wide, name))


def _parts(name: str) -> set[str]:
    """In Chinese, Japanese and Korean, the first character stands for the family name."""
    return {name[0]} if _is_wide(name[0]) else set(name.replace(",", " ").split())


@cache
def _kind(character: str) -> tuple[str, bool]:
    script = unicodedata.name(character, "").partition(" ")[0]
    return script, character.isupper()


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) == "W"
