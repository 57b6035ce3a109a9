"""Every message that any test makes must exist, and have what its three wordings need."""

import string
from functools import cache

import pytest

from rocwise.text import Message
from rocwise.text.messages import catalogue


@cache
def placeholders(key):
    topic, _, code = key.partition(".")
    fields = string.Formatter().parse(catalogue(topic)[code]["en"])
    return {name for _, name, _, _ in fields if name}


@pytest.fixture(autouse=True, scope="session")
def checked_messages():
    """A key that is put together at run time is checked here, even if it is never shown."""
    make = Message.__init__

    def checked(self, key, /, **params):
        assert placeholders(key) <= params.keys(), key
        make(self, key, **params)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Message, "__init__", checked)
        yield
