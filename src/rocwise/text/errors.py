"""The one error that bad input raises, and the one warning."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from typing import Any

from rocwise.text.messages import LANGUAGES, Message


class InputError(ValueError):
    """Input that cannot be analysed. The message names the cause and the fix."""

    def __init__(self, key: str, /, **params: Any) -> None:
        self.message = Message(key, **params)
        self.lang = "en"

    @property
    def code(self) -> str:
        return self.message.code

    def __str__(self) -> str:
        return self.message.text(self.lang)

    def __reduce__(self) -> tuple[Any, ...]:
        # Errors cross process boundaries when fits run in parallel.
        return partial(InputError, self.message.key, **self.message.params), (), self.__dict__


class MissingValuesWarning(UserWarning):
    """Rows were dropped because a value was missing."""


@contextmanager
def errors_in(lang: object) -> Iterator[None]:
    """Check `lang`, and word in it any InputError raised inside."""
    if not isinstance(lang, str) or lang not in LANGUAGES:
        raise InputError("errors.not_a_choice", option="lang", value=str(lang), choices=LANGUAGES)
    try:
        yield
    except InputError as error:
        error.lang = lang
        raise


def require_extra(module: str, extra: str) -> None:
    if find_spec(module) is None:
        raise InputError("errors.missing_extra", module=module, extra=extra)
