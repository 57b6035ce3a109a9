"""Fills the templates. Whatever they print is escaped, unless it is one of our own assets."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from rocwise.present import grid, repeats
from rocwise.present.prose import paragraph
from rocwise.present.records import Cell, Number
from rocwise.text import Message, say

FOLDER = Path(__file__).parent
LANGUAGE_TAGS = {"en": "en", "zh": "zh-Hans", "ja": "ja"}


def render(template: str, lang: str, /, **context: Any) -> str:
    """Fill a template in one language."""
    return _environment(lang).get_template(template).render(context)


def asset(*names: str) -> Markup:
    """Read our own styles or scripts, one after another."""
    return Markup("".join((FOLDER / "assets" / name).read_text("utf-8") for name in names))


def _numeric_columns(rows: Sequence[Sequence[Cell]]) -> set[int]:
    return {at for row in rows for at, cell in enumerate(row) if at and isinstance(cell, Number)}


def _most_intervals(rows: Sequence[Sequence[Cell]]) -> int:
    counts = (sum(isinstance(cell, Number) and bool(cell.interval) for cell in row) for row in rows)
    return max(counts, default=0)


@cache
def _environment(lang: str) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(FOLDER / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        say=partial(say, lang=lang),
        paragraph=partial(paragraph, lang=lang),
        numeric_columns=_numeric_columns,
        heading=partial(grid.heading, lang=lang),
        groups=repeats.groups,
        most_intervals=_most_intervals,
    )
    environment.tests.update(quantity=lambda cell: isinstance(cell, Number))
    environment.globals.update(
        asset=asset,
        language=LANGUAGE_TAGS[lang],
        word=lambda key, /, **params: Message(f"page.{key}", **params).text(lang),
        term=lambda key: Message(f"terms.{key}").text(lang),
    )
    return environment
