"""What a job gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import Any

from rocwise.core.result import Result, frozen, unique
from rocwise.present.records import Section
from rocwise.workflows.request import Request


@frozen
class Answer(Result):
    """A job's results, shown one after another. `to_dict` is what `--json` prints."""

    results: Sequence[Result]
    shape: Mapping[str, Any] = field(repr=False)
    last_line: str = field(repr=False)  # printed unwrapped, so that it can be copied
    figure: str | None = field(default=None, repr=False)

    @classmethod
    def of(
        cls,
        request: Request,
        results: Sequence[Result],
        shape: Mapping[str, Any] | None = None,
        last_line: str = "",
    ) -> "Answer":
        """With no `shape`, the JSON is that of the first result."""
        return cls(
            results=results,
            shape=results[0].to_dict() if shape is None else shape,
            last_line=last_line,
            notes=unique(*(each.notes for each in results)),
            lang=request.lang,
        )

    def sections(self) -> list[Section]:
        return [section for each in self.results for section in each.sections()]

    def usual_figure(self) -> str | None:
        return self.figure

    def _fields(self) -> dict[str, Any]:
        return dict(self.shape)
