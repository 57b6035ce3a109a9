"""Saved choices: a command's options as a small JSON file, with no data and no file's name.

This is a stored format, described in docs/app.md. Every version must go on being read.
"""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from rocwise.text import InputError
from rocwise.workflows import COMMANDS, request_type
from rocwise.workflows.option import Kind, Option
from rocwise.workflows.output import FigureOptions
from rocwise.workflows.request import Options, Request, options_of

FORMAT, VERSION = "rocwise-choices", 1
MOST_BYTES = 1_000_000
ROW_NUMBERS = "skip_rows"  # in a corrected file, the same numbers may be other subjects


@dataclass(frozen=True)
class Choices:
    """What was chosen for one command.

    Attributes
    ----------
    command : str
    options, figures : mapping
        The request's and the figures' options that differ from their defaults.
    files : tuple of str
        The options that were given a file. Each must be given one again.
    rows_of : mapping
        The SHA-256 of each of those files, if the options name rows by their numbers.

    Examples
    --------
    >>> from rocwise.workflows.requests.rates import RatesRequest
    >>> request = RatesRequest(sensitivity="90%", specificity=0.8)
    >>> Choices.parse(Choices.of(request, FigureOptions(), {}).as_json()).options
    {'sensitivity': 0.9, 'specificity': 0.8}
    """

    command: str
    options: Mapping[str, Any]
    figures: Mapping[str, Any]
    files: tuple[str, ...] = ()
    rows_of: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(
        cls, request: Request, figures: FigureOptions, checksums: Mapping[str, str]
    ) -> "Choices":
        """Take the choices from a request, whose files have these SHA-256 checksums."""
        given = request.given()
        options = {each.name: value for each, value in given.items() if each.kind is not Kind.FILE}
        return cls(
            request.command,
            options,
            {each.name: value for each, value in figures.given().items()},
            tuple(each.name for each in given if each.kind is Kind.FILE),
            checksums if ROW_NUMBERS in options else {},
        )

    @classmethod
    def parse(cls, content: bytes) -> "Choices":
        """Read a file of choices, and refuse one that this version cannot honour in full."""
        try:
            saved = json.loads(content) if len(content) <= MOST_BYTES else None
        except (ValueError, RecursionError):
            saved = None
        if not isinstance(saved, dict) or saved.get("format") != FORMAT:
            raise InputError("choices.not_choices")
        if saved.get("version") != VERSION:
            raise InputError("choices.other_version", version=str(saved.get("version")))
        command, files = str(saved.get("command")), saved.get("files", [])
        if command not in COMMANDS:
            raise InputError("choices.unknown", name=command)
        request = request_type(command)
        takes_file = [each.name for each in options_of(request) if each.kind is Kind.FILE]
        rows_of = saved.get("rows_of", {})
        if not (isinstance(files, list) and isinstance(rows_of, dict)):
            raise InputError("choices.not_choices")
        if any(name not in takes_file for name in (*files, *rows_of)):
            raise InputError("choices.not_choices")
        options = checked(request, saved.get("options", {}))
        figures = checked(FigureOptions, saved.get("figures", {}))
        return cls(command, options, figures, tuple(files), rows_of)

    def as_json(self) -> bytes:
        """Write the file."""
        entries = {name: value for name, value in asdict(self).items() if value}
        saved = {"format": FORMAT, "version": VERSION, **entries}
        return f"{json.dumps(saved, ensure_ascii=False, indent=2)}\n".encode()

    def for_files(self, checksums: Mapping[str, str | None]) -> "Choices":
        """Leave out the row numbers, unless they are those of the files with these checksums."""
        if self.rows_of.items() <= checksums.items():
            return self
        options = {name: value for name, value in self.options.items() if name != ROW_NUMBERS}
        return replace(self, options=options, rows_of={})


def checked(cls: type[Options], values: Any) -> dict[str, Any]:
    """Check values that came as JSON, from a file of choices or from a browser.

    Parameters
    ----------
    cls : type
        The class whose options they are.
    values : dict
        By the options' names. None may be a file's: JSON from elsewhere never names a path.

    Returns
    -------
    dict
        The same values.

    Examples
    --------
    >>> checked(FigureOptions, {"dpi": 600})
    {'dpi': 600}
    """
    if not isinstance(values, dict):
        raise InputError("choices.not_choices")
    known = {each.name: each for each in options_of(cls) if each.kind is not Kind.FILE}
    for name, value in values.items():
        if name not in known:
            raise InputError("choices.unknown", name=name)
        if not _has_the_shape(known[name], value):
            raise InputError("choices.wrong_shape", option=name)
    return values


def _has_the_shape(option: Option, value: Any) -> bool:
    values = value if option.many and isinstance(value, list) else [value]
    if option.kind is Kind.RANGE:
        return all(isinstance(ends, list) for ends in values)
    return all(isinstance(each, str | int | float) for each in values)
