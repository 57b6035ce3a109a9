"""What every result can do: print, plot, save, and become a dict or a frame."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from functools import wraps
from typing import (
    TYPE_CHECKING,
    Any,
    Literal,
    ParamSpec,
    TypeVar,
    dataclass_transform,
    get_args,
)

import numpy as np

from rocwise.analysis.estimate import Estimate
from rocwise.analysis.options import choice, whole
from rocwise.present import saving
from rocwise.present.records import Section
from rocwise.text import InputError, Message, errors_in, require_extra

if TYPE_CHECKING:
    from matplotlib.axes import Axes

P = ParamSpec("P")
T = TypeVar("T")
Backend = Literal["polars", "pandas", "pyarrow"]


def localized(function: Callable[P, T]) -> Callable[P, T]:
    """Word a call's errors in its `lang`, or else in that of the result it is called on."""

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        inherited = args[0].lang if args and isinstance(args[0], Result) else "en"
        if kwargs.get("lang") is None:
            kwargs.pop("lang", None)
        with errors_in(kwargs.get("lang", inherited)):
            return function(*args, **kwargs)

    return call


@dataclass_transform(frozen_default=True, kw_only_default=True, eq_default=False)
def result(cls: type[T]) -> type[T]:
    return dataclass(frozen=True, kw_only=True, eq=False, repr=False)(cls)


@result
class Result(ABC):
    notes: tuple[Message, ...] = ()
    lang: str = "en"

    @abstractmethod
    def sections(self) -> list[Section]:
        """Describe the result as plain records."""

    def _columns(self) -> Mapping[str, Any]:
        """The columns of `to_frame`: unless a result has better, a row for each cell shown."""
        from rocwise.present import spreadsheets

        return spreadsheets.long_columns(self.sections(), self.lang)

    def _fields(self) -> dict[str, Any]:
        names = [f.name for f in fields(self) if not f.name.startswith("_") and f.name != "lang"]
        return {name: getattr(self, name) for name in (*names[1:], "notes")}

    def to_dict(self) -> dict[str, Any]:
        """Give strict JSON data: infinity is the string "Infinity", and undefined is None."""
        return {name: plain(value, self.lang) for name, value in self._fields().items()}

    @localized
    def to_frame(self, backend: Backend = "polars") -> Any:
        return frame(self._columns(), backend)

    @localized
    def plot(
        self, kind: str | None = None, *, ax: "Axes | None" = None, lang: str | None = None
    ) -> "Axes":
        """Draw a figure, by default the result's first kind, and return its Axes."""
        from matplotlib.axes import Axes

        from rocwise.present import figures

        if not isinstance(ax, Axes | None):
            raise InputError("errors.not_axes", type=type(ax).__name__)
        return figures.plot(saving.chart(self.sections(), kind), lang or self.lang, ax)

    @localized
    def save(
        self, path: saving.Target, *, kind: str | None = None, lang: str | None = None
    ) -> None:
        """Write a report (.html), tables (.xlsx, .csv) or a figure (.svg, .png, .pdf)."""
        saving.save(path, self.sections(), lang or self.lang, kind=kind)

    @localized
    def text(self, *, lang: str | None = None, width: int = 80) -> str:
        from rocwise.present import terminal

        return terminal.text(self.sections(), lang or self.lang, whole("width", width, 20, 10_000))

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        from rocwise.present import notebook

        return notebook.html(self.sections(), self.lang)


def frame(columns: Mapping[str, Any], backend: Backend) -> Any:
    import narwhals

    require_extra(choice("backend", backend, get_args(Backend)), "all")
    return narwhals.from_dict(columns, backend=backend).to_native()


def plain(value: Any, lang: str) -> Any:
    """Convert to what strict JSON can hold."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Result):
        return value.to_dict()
    if isinstance(value, Message):
        return plain({"code": value.code, **value.params, "text": value.text(lang)}, lang)
    if isinstance(value, Estimate):
        value = {k: v for k, v in vars(value).items() if v is not None or k == "method"}
    elif is_dataclass(value):
        value = vars(value)
    if isinstance(value, Mapping):
        return {key: plain(item, lang) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item, lang) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    return value if isinstance(value, str | int | float | None) else repr(value)


def as_columns(rows: Sequence[Mapping[str, Any]]) -> dict[str, list[Any]]:
    """Turn records into columns. An estimate takes three: `x`, `x_low` and `x_high`."""
    columns: dict[str, list[Any]] = {}
    for row in rows:
        for name, cell in row.items():
            parts = {name: cell}
            if isinstance(cell, Estimate):
                parts = {name: cell.value, f"{name}_low": cell.low, f"{name}_high": cell.high}
            for column, part in parts.items():
                columns.setdefault(column, []).append(part)
    return columns


def estimate_columns(estimates: Mapping[str, Estimate]) -> dict[str, list[Any]]:
    """Lay estimates out one to a row."""
    return as_columns([{"measure": name, **vars(each)} for name, each in estimates.items()])


def unique(*groups: Iterable[Message]) -> tuple[Message, ...]:
    return tuple(dict.fromkeys(note for group in groups for note in group))
