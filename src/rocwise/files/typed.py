"""Formats whose columns have names and types already: Parquet, SPSS, Stata and SAS."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import polars as pl

from rocwise.columns.spelling import label_key, shortened
from rocwise.files.contents import WITNESSES, Contents, Header
from rocwise.files.limits import check_size
from rocwise.files.source import Source
from rocwise.files.weights import weight_variable
from rocwise.text import InputError, require_extra

_READERS = {
    "spss": "read_sav",
    "stata": "read_dta",
    "sas": "read_sas7bdat",
    "xport": "read_xport",
    "por": "read_por",
}
_LONG = 300_000  # rows; a longer file is spared the columns that are only evidence


def read_parquet(source: Source, wanted: Sequence[str]) -> Contents:
    """Only the columns that are needed are unpacked."""
    scan = pl.scan_parquet(source.for_polars, glob=False, hive_partitioning=False)
    header = Header(scan.collect_schema().names(), source.name, "parquet")
    kept = header.positions(wanted)
    n_rows = scan.select(pl.len()).collect().item()
    loaded = _to_load(header, kept, n_rows)
    frame = scan.select(pl.nth(loaded)).collect()
    return Contents(header, dict(zip(loaded, frame, strict=True)), _rows(n_rows, source), kept)


def read_statistical(source: Source, wanted: Sequence[str], encoding: str | None) -> Contents:
    """Values that the file declares missing come back as nulls."""
    require_extra("pyreadstat", "spss")
    import pyreadstat

    def load(**options: Any) -> Any:
        if encoding is not None and source.format != "por":
            options["encoding"] = encoding
        with source.open() as file:
            reader = getattr(pyreadstat, _READERS[source.format])
            return reader(file, output_format="dict", **options)

    _, about = load(metadataonly=True)
    header = Header(about.column_names, source.name, source.format, encoding or about.file_encoding)
    kept, types = header.positions(wanted), about.readstat_variable_types
    weight_name = weight_variable(source, types)
    weight = None if weight_name is None else about.column_names.index(weight_name)
    needed = kept if weight is None else [*kept, weight]
    names = {i: header.names[i] for i in _to_load(header, needed, about.number_rows or 0)}
    faults: dict[str, str] = {}
    data = _sound_columns(lambda part: load(usecols=part)[0], list(names.values()), faults)
    if not data:
        raise ValueError(next(iter(faults.values())))
    n_rows = len(next(iter(data.values())))
    series = {
        position: _series(name, data.get(name, [None] * n_rows), types[name])
        for position, name in names.items()
    }

    label_sets = about.value_labels
    if source.format == "sas" and source.path:  # SAS keeps its labels in a catalogue
        catalogue = source.path.with_suffix(".sas7bcat")
        if catalogue.is_file():
            _, labelled = pyreadstat.read_sas7bcat(catalogue, encoding, output_format="dict")
            label_sets = labelled.value_labels
    value_labels = {
        position: {label_key(code): label.strip() for code, label in labels.items()}
        for position, name in names.items()
        if (labels := label_sets.get(about.variable_to_label.get(name)))
    }
    return Contents(
        header,
        series,
        _rows(n_rows, source),
        kept,
        value_labels=value_labels,
        variable_labels=_own_labels(about.column_labels),
        unreadable={position: faults[name] for position, name in names.items() if name in faults},
        weight=weight,
    )


def _own_labels(labels: Sequence[str | None]) -> dict[int, str]:
    """A label that several variables share cannot tell them apart in a result."""
    texts = [(label or "").strip() for label in labels]
    sizes = Counter(texts)
    return {position: text for position, text in enumerate(texts) if text and sizes[text] == 1}


def _to_load(header: Header, kept: Sequence[int], n_rows: int) -> list[int]:
    check_size("stored_cells", n_rows * len(kept))
    return header.with_witnesses(kept, 1 if n_rows > _LONG else WITNESSES)


def _sound_columns(
    load: Callable[[list[str]], dict[str, Any]], names: list[str], faults: dict[str, str]
) -> dict[str, Any]:
    """One impossible date or stray byte spoils only its own column, which halving finds."""
    from pyreadstat import PyreadstatError, ReadstatError

    try:
        return load(names)
    except (PyreadstatError, ReadstatError, OverflowError, ValueError) as error:
        if len(faults) > WITNESSES:  # it is the file that is damaged
            raise
        if len(names) == 1:
            faults[names[0]] = shortened(str(error))
            return {}
    half = len(names) // 2
    return _sound_columns(load, names[:half], faults) | _sound_columns(load, names[half:], faults)


def _series(name: str, cells: Sequence[Any], stored_as: str) -> pl.Series:
    series = pl.Series(name, cells, strict=False)
    if stored_as == "float" and series.dtype.is_float():
        # Stata's usual type has 24 bits: widened as it is, 0.7 would fall under a cutoff of 0.7.
        return series.cast(pl.Float32).cast(pl.String).cast(pl.Float64)
    return series


def _rows(n_rows: int, source: Source) -> range:
    if not n_rows:
        raise InputError("files.no_rows", file=source.name)
    return range(1, n_rows + 1)
