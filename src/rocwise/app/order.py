"""What the page asks a worker to work on."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from rocwise.app.studies import Upload
from rocwise.text import InputError
from rocwise.workflows import COMMANDS, request_type
from rocwise.workflows.choices import checked
from rocwise.workflows.option import Kind, Option
from rocwise.workflows.output import FigureOptions
from rocwise.workflows.request import Request, options_of

R = TypeVar("R", bound=Request)


@dataclass(frozen=True)
class Order:
    """A form as it was filled in, with the study's files."""

    command: str
    values: Mapping[str, Any]
    figure_values: Mapping[str, Any]
    lang: str
    files: Mapping[str, Upload]
    item: str = ""  # which figure is wanted
    suffix: str = ""  # of the file that is wanted

    @classmethod
    def of(cls, sent: Mapping[str, Any], files: Mapping[str, Upload], lang: str) -> "Order":
        """Check what a browser sent. Files come from the study, never from that."""
        command = str(sent.get("command"))
        if command not in COMMANDS:
            raise InputError("app.bad_request")
        request = request_type(command)
        takes_file = [each.name for each in options_of(request) if each.kind is Kind.FILE]
        return cls(
            command,
            checked(request, sent.get("values", {})),
            checked(FigureOptions, sent.get("figures", {})),
            lang,
            {name: files[name] for name in takes_file if name in files},
            str(sent.get("item", "")),
            str(sent.get("suffix", "")),
        )

    @property
    def key(self) -> str:
        """The same for all orders that have the same answer."""
        files = {name: [file.name, file.checksum] for name, file in self.files.items()}
        return json.dumps([self.command, self.values, self.lang, files], sort_keys=True)

    @property
    def options(self) -> tuple[Option, ...]:
        """The options of its command."""
        return options_of(request_type(self.command))

    def request(self) -> Request:
        """Make its request."""
        return self.made_into(request_type(self.command))

    def made_into(self, cls: type[R]) -> R:
        """Make a request from those of its options that the class has."""
        files = {name: file.open() for name, file in self.files.items()}
        return cls.of({**self.values, **files, "lang": self.lang})

    def figures(self) -> FigureOptions:
        """Make its options for figures."""
        return FigureOptions.of(self.figure_values)
