"""Results as strict JSON data and as data frames."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import is_dataclass
from typing import Any, Literal, get_args

import numpy as np

from rocwise.core.estimate import Estimate
from rocwise.core.options import choice
from rocwise.text import Message, require_extra

Backend = Literal["polars", "pandas", "pyarrow"]


class Exportable(ABC):
    @abstractmethod
    def to_dict(self) -> dict[str, Any]: ...


def frame(columns: Mapping[str, Any], backend: Backend) -> Any:
    import narwhals

    require_extra(choice("backend", backend, get_args(Backend)), "all")
    return narwhals.from_dict(columns, backend=backend).to_native()


def plain(value: Any, lang: str) -> Any:
    """Convert to what strict JSON can hold."""
    if type(value) in (str, int) or (type(value) is float and math.isfinite(value)):
        return value  # by far the commonest, and a screen of markers has 100,000 of them
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Exportable):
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
