"""What the user says about how to read a file."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import groupby

from rocwise.text import InputError

SECOND = "second:"  # before a row's number in --skip-rows, for a row of a command's second file
_LONG_RUN = 5  # so many adjacent rows are written as a range


@dataclass(frozen=True)
class Options:
    """The options of `read`, each in one form."""

    sheet: str | int | None = None
    encoding: str | None = None
    decimal: str | None = None
    percent: str | None = None
    missing: tuple[str, ...] = ()
    where: Mapping[str, list[str]] = field(default_factory=dict)
    skip_rows: tuple[int, ...] = ()
    as_is: bool = False
    lang: str = "en"
    is_second: bool = False  # a command's other file, such as a validation cohort

    def __post_init__(self) -> None:
        for option, value, choices in (
            ("decimal", self.decimal, (".", ",")),
            ("percent", self.percent, ("points", "fraction")),
        ):
            if value is not None and str(value) not in choices:
                quoted = [f'"{choice}"' for choice in choices]
                raise InputError("errors.not_a_choice", option=option, value=value, choices=quoted)

    def skipping(self, rows: Iterable[int]) -> list[int | str]:
        """The value of `skip_rows` that leaves these rows of this file out."""
        words: list[int | str] = []
        for _, run in groupby(enumerate(rows), key=lambda each: each[1] - each[0]):
            numbers = [row for _, row in run]
            words += numbers if len(numbers) < _LONG_RUN else [f"{numbers[0]}-{numbers[-1]}"]
        return [f"{SECOND}{word}" if self.is_second else word for word in words]

    def stated(self) -> dict[str, str | bool | list[str] | list[int]]:
        """Those that were given, in the form of a request's options."""
        options: dict[str, str | bool | list[str] | list[int] | None] = {
            "sheet": None if self.sheet is None else str(self.sheet),
            "encoding": self.encoding,
            "decimal": self.decimal,
            "percent": self.percent,
            "missing": list(self.missing),
            "where": [f"{name}={value}" for name in self.where for value in self.where[name]],
            "skip_rows": list(self.skip_rows),
            "as_is": self.as_is,
        }
        return {name: value for name, value in options.items() if value}
