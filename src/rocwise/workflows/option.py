"""One option of a request: all that a flag, a form's field and their checks are made from."""

import os
from collections.abc import Sequence
from dataclasses import MISSING, dataclass, field
from enum import Enum, auto
from typing import IO, Any, TypeAlias

from rocwise.core import options
from rocwise.text import InputError, Message

Source: TypeAlias = str | os.PathLike[str] | IO[bytes]


class Kind(Enum):
    """What an option holds. The value stands for it in the command's help."""

    FILE = "FILE"
    COLUMN = "COL"
    LABEL = "LABEL"  # one of a column's values
    TEXT = "TEXT"
    RATE = "R"  # 0.01 or 1%
    RANGE = "R R"
    NUMBER = "X"
    WHOLE = "N"
    CHOICE = "NAME"
    SWITCH = ""  # its flag turns it away from its default


class Group(Enum):
    """Where an option stands in help and in a form. A form folds all but the first."""

    MAIN = auto()
    CUTOFFS = auto()
    DESIGN = auto()
    VALIDATION = auto()
    PREVALENCE = auto()
    MORE = auto()
    INTERVALS = auto()
    READING = auto()
    OUTPUT = auto()
    FIGURES = auto()

    @property
    def title(self) -> Message:
        """The group's heading."""
        return Message(f"options.group_{self.name.lower()}")


@dataclass(frozen=True)
class Option:
    """A field of a request under its name. `option` describes the attributes."""

    name: str
    kind: Kind
    key: str
    flag: str
    default: Any  # MISSING where the option is required
    many: bool
    group: Group
    choices: Sequence[str]
    metavar: str
    of: str
    needs: str
    instead_of: Sequence[str]
    goals: Sequence[str]

    @property
    def required(self) -> bool:
        """Whether it has no default."""
        return self.default is MISSING

    @property
    def help(self) -> Message:
        """A sentence that says what it does."""
        return Message(self.key)

    @property
    def label(self) -> Message:
        """Its name in a form."""
        return Message(f"{self.key}_label")

    def parse(self, given: Any) -> Any:
        """Check a value from Python, a command line or a form, and give it this option's type."""
        if not self.many:
            return None if given is None else self._parse_one(given)
        if given is None:
            return ()
        return tuple(map(self._parse_one, given if isinstance(given, list | tuple) else [given]))

    def _parse_one(self, given: Any) -> Any:
        match self.kind:
            case Kind.FILE if isinstance(given, str | os.PathLike) or hasattr(given, "read"):
                return given
            case Kind.FILE:
                raise InputError("files.not_a_source", type=type(given).__name__)
            case Kind.RATE:
                return self._rate(given)
            case Kind.RANGE if isinstance(given, list | tuple) and len(given) == 2:
                return tuple(map(self._rate, given))
            case Kind.RANGE:
                raise InputError("options.not_a_range", option=self.name)
            case Kind.NUMBER:
                return options.number(self.name, given)
            case Kind.WHOLE:
                return options.whole(self.name, given, most=2**128)
            case Kind.CHOICE:
                return options.choice(self.name, given, self.choices)
            case Kind.SWITCH:
                return options.choice(self.name, given, (True, False))
        return str(given)

    def _rate(self, given: Any) -> float:
        # The library knows whether 0 and 1 make sense here, and refuses them if not.
        return options.rate(self.name, given, ends=True)


def option(
    kind: Kind,
    key: str,
    *,
    default: Any = MISSING,
    flag: str | None = None,
    many: bool = False,
    group: Group = Group.MAIN,
    choices: Sequence[str] = (),
    metavar: str | None = None,
    of: str = "",
    needs: str = "",
    instead_of: Sequence[str] = (),
    goals: Sequence[str] = (),
) -> Any:
    """Declare a field of a request.

    Parameters
    ----------
    kind : Kind
    key : str
        The catalogue entry of its help. The entry `<key>_label` names it in a form.
    default : optional
        Without one, the option is required.
    flag : str, optional
        By default its name, with hyphens. Empty for a word that stands alone on a command line.
    many : bool
        Whether it takes several values.
    group : Group
    choices : sequence of str
        All that a CHOICE takes, or some that are offered for a TEXT.
    metavar : str, optional
        Stands for its value in help. If it begins with "COL=", a form offers the columns.
    of : str
        The option that names the column whose labels, or the columns among which, it picks. Of a
        column's LABEL options, the first two are its positive and its negative side.
    needs : str
        Another option, without which it has no effect.
    instead_of : sequence of str
        Options that it replaces. A form sets them aside while it is given.
    goals : sequence of str
        Catalogue entries of the aims that it serves, if not all. A form asks for the aim first.

    Examples
    --------
    >>> field = option(Kind.RATE, "options.power", default=None)
    >>> field.metadata["option"]("power").parse("80%")
    0.8
    """

    def named(name: str) -> Option:
        return Option(
            name=name,
            kind=kind,
            key=key,
            flag=f"--{name.replace('_', '-')}" if flag is None else flag,
            default=default,
            many=many,
            group=group,
            choices=choices,
            metavar=kind.value if metavar is None else metavar,
            of=of,
            needs=needs,
            instead_of=instead_of,
            goals=goals,
        )

    return field(default=default, metadata={"option": named})
