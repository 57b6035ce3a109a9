"""Questions about input that can be read in more than one way, as data for any front end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

from rocwise.text import InputError, Message
from rocwise.text.shell import joined

_MOST_WORDED = 20


@dataclass(frozen=True)
class Reading:
    """One way to read doubtful input.

    Attributes
    ----------
    label : Message
        What this reading says, such as "They are measurements".
    options : mapping
        The options that choose it, by their Python names. A list adds to the one already given.

    Examples
    --------
    >>> Reading(Message("columns.means_missing"), {"missing": ["999", "888"]}).flags
    '--missing 999 --missing 888'
    """

    label: Message
    options: Mapping[str, Any]

    @property
    def flags(self) -> str:
        """The options, as they are typed after a command."""
        return joined(option_words(self.options))


def option_words(options: Mapping[str, Any]) -> list[str]:
    """Options by their Python names, as a command's arguments."""
    words = []
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if value is True:
            words.append(flag)
        elif name == "skip_rows":
            words += [flag, ",".join(map(str, value))]
        else:
            for item in value if isinstance(value, list) else [value]:
                words += [flag, item]
    return words


@dataclass(frozen=True)
class Doubt:
    """Something in the input that only its owner can settle.

    Attributes
    ----------
    message : Message
        The question. Its `code` is stable.
    column : str or None
        The column in doubt, if the doubt lies in one.
    rows : tuple of int
        The rows in doubt, numbered as the file numbers them.
    answers : tuple of Reading
        Each way to read it.
    advice : Message or None
        How to answer, where that is shorter than a list of the answers.
    file : str or None
        The file's name, if it is a command's second file.
    """

    message: Message
    column: str | None
    rows: tuple[int, ...]
    answers: tuple[Reading, ...]
    advice: Message | None = None
    file: str | None = None

    @property
    def code(self) -> str:
        """The kind of doubt, such as "missing_codes"."""
        return self.message.code

    def with_answers(self) -> Message:
        """The question and its answers, on one line."""
        choices = [Message("columns.choice", label=x.label, flags=x.flags) for x in self.answers]
        advice = self.advice or Message("columns.choices", choices=choices)
        asked = Message("columns.advised", question=self.message, advice=advice)
        return Message("columns.in_file", file=self.file, doubt=asked) if self.file else asked


class DoubtError(InputError):
    """Input that can be read in more than one way. `doubts` holds every question.

    Parameters
    ----------
    doubts : sequence of Doubt
        At least one. The error's `code` is that of the first.

    Examples
    --------
    >>> from rocwise.columns import scores, take
    >>> try:
    ...     scores(take(["987", "1,234"], None, "marker"))
    ... except DoubtError as error:
    ...     print([answer.options for answer in error.doubts[0].answers])
    [{'decimal': '.'}, {'decimal': ','}]
    """

    def __init__(self, doubts: Sequence[Doubt]) -> None:
        message = _worded(doubts)
        super().__init__(message.key, **message.params)
        self.doubts = tuple(doubts)

    @property
    def code(self) -> str:
        """The code of the first doubt."""
        return self.doubts[0].code

    def __reduce__(self) -> tuple[Any, ...]:
        return DoubtError, (self.doubts,), self.__dict__


def _worded(doubts: Sequence[Doubt]) -> Message:
    """One paragraph for one doubt. Several have a line each."""
    shown = doubts[:_MOST_WORDED]
    options = (name for x in shown if not x.advice for each in x.answers for name in each.options)
    keywords = [f"{name}=" for name in dict.fromkeys(options)]
    lines = [doubt.with_answers() for doubt in shown]
    if len(doubts) > _MOST_WORDED:
        lines.append(Message("columns.more_doubts", n=len(doubts) - _MOST_WORDED))
    if keywords:
        lines.append(Message("columns.in_python", keywords=keywords))
    if len(doubts) == 1:
        return reduce(lambda a, b: Message("columns.advised", question=a, advice=b), lines)
    heading = Message("columns.several_doubts", n=len(doubts))
    return reduce(lambda a, b: Message("columns.lines", first=a, rest=b), lines, heading)
