"""A request holds the options of one job, checked and typed."""

from collections.abc import Mapping, Sequence
from dataclasses import FrozenInstanceError, dataclass, fields
from functools import cache
from typing import Any, ClassVar, Self, TypeVar, cast, dataclass_transform

from rocwise.text import LANGUAGES, InputError, errors_in
from rocwise.workflows.option import Group, Kind, Option, option

T = TypeVar("T")


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(option,))
def declared(cls: type[T]) -> type[T]:
    """Make a class whose fields are options.

    Generating methods, or a docstring, for each such class would slow the start of every command.
    """
    cls.__doc__ = cls.__doc__ or cls.__name__
    return dataclass(init=False, repr=False, eq=False, match_args=False, kw_only=True)(cls)


@declared
class Options:
    """A set of options. Making one checks each value, so text from a front end can be passed."""

    def __init__(self, **given: Any) -> None:
        for each in options_of(type(self)):
            value = given.pop(each.name, None)
            is_default = value is None and not each.required
            object.__setattr__(self, each.name, each.default if is_default else value)
        if given:
            raise TypeError(f"{type(self).__name__} has no option {', '.join(given)}")
        self.__post_init__()

    def __setattr__(self, name: str, value: Any) -> None:
        raise FrozenInstanceError(name)

    def __post_init__(self) -> None:
        for each in options_of(type(self)):
            value = each.parse(getattr(self, each.name))
            if value in (None, ()):
                if each.required:
                    raise InputError("options.missing_option", option=each.name)
                value = each.default
            object.__setattr__(self, each.name, value)
        given = {each.name: each for each in self.given()}
        for each in given.values():
            if each.needs and each.needs not in given:
                flags = {other.name: other.flag for other in options_of(type(self))}
                raise InputError("options.needs_option", option=each.name, other=flags[each.needs])

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """Make the options from values by name, among which may be those of other options."""
        every = {each.name: values.get(each.name) for each in options_of(cls)}
        return cls(**every)

    def given(self) -> dict[Option, Any]:
        """List the options that differ from their defaults, with their values."""
        values = {each: getattr(self, each.name) for each in options_of(type(self))}
        return {each: value for each, value in values.items() if value != each.default}

    def __repr__(self) -> str:
        listed = ", ".join(f"{each.name}={value!r}" for each, value in self.given().items())
        return f"{type(self).__name__}({listed})"


@declared
class Request(Options):
    """The options of one command. Each command has a subclass in `requests`."""

    command: ClassVar[str]

    lang: str = option(
        Kind.CHOICE, "options.lang", default="en", choices=LANGUAGES, group=Group.OUTPUT
    )

    def __post_init__(self) -> None:
        with errors_in(self.lang):
            super().__post_init__()

    def columns(self) -> list[str]:
        """List the columns that the options name."""
        named = [
            value if each.many else (value,)
            for each, value in self.given().items()
            if each.kind is Kind.COLUMN and not each.of
        ]
        return list(dict.fromkeys(name for names in named for name in names))


def options_of(cls: type[Options]) -> tuple[Option, ...]:
    """List a class's options by group, with a file first and the required ones next."""
    return _sorted_options(cast(type, cls))  # mypy does not see that a class can be hashed


@cache
def _sorted_options(cls: type) -> tuple[Option, ...]:
    found = [each.metadata["option"](each.name) for each in fields(cls)]
    return tuple(sorted(found, key=lambda o: (o.group.value, bool(o.flag), not o.required)))


def option_at_fault(error: InputError, options: Sequence[Option]) -> Option | None:
    """Find the option that an error is about, under the request's name or the library's."""
    named = str(error.message.params.get("option", "")).replace("-", "_")
    for each in options:
        if named and named in (each.name, each.flag.lstrip("-").replace("-", "_")):
            return each
    return None
