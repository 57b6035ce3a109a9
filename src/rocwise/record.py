"""How the classes that carry data between our own modules are made."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """Make a dataclass with only an `__init__`. Its fields are read-only, as mypy checks.

    A command defines about a hundred, and a frozen dataclass takes three times as long to make.
    Values that are compared, hashed or shown to users need a frozen dataclass instead.
    """
    return dataclass(eq=False, repr=False)(cls)
