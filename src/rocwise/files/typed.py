"""Formats whose columns have names and types already: Parquet, SPSS, Stata and SAS."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from rocwise.columns.spelling import label_key
from rocwise.files.contents import Contents, Header
from rocwise.files.limits import check_size
from rocwise.files.source import Source
from rocwise.text import InputError, require_extra

_READERS = {"spss": "read_sav", "stata": "read_dta", "sas": "read_sas7bdat", "xport": "read_xport"}


def read_parquet(source: Source, wanted: Sequence[str]) -> Contents:
    scan = pl.scan_parquet(source.for_polars, glob=False, hive_partitioning=False)
    header = Header(scan.collect_schema().names(), source.name, "parquet")
    keep = header.positions(wanted)
    check_size("stored_cells", scan.select(pl.len()).collect().item() * len(keep))
    frame = scan.select(pl.nth(keep)).collect()
    return Contents(header, dict(zip(keep, frame, strict=True)), _rows(frame, source))


def read_statistical(source: Source, wanted: Sequence[str], encoding: str | None) -> Contents:
    """Values that the file declares missing come back as nulls."""
    require_extra("pyreadstat", "spss")
    import pyreadstat

    def load(**options: Any) -> Any:
        with source.open() as file:
            reader = getattr(pyreadstat, _READERS[source.format])
            return reader(file, encoding=encoding, output_format="dict", **options)

    _, about = load(metadataonly=True)
    header = Header(about.column_names, source.name, source.format, encoding or about.file_encoding)
    keep = header.positions(wanted)
    check_size("stored_cells", (about.number_rows or 0) * len(keep))
    names = [header.names[position] for position in keep]
    data, _ = load(usecols=names)
    frame = pl.DataFrame([pl.Series(name, data[name], strict=False) for name in names])
    # Stata's usual type has 24 bits: widened as it is, 0.7 would fall under a cutoff of 0.7.
    single = [name for name in names if about.readstat_variable_types[name] == "float"]
    frame = frame.with_columns(
        frame[name].cast(pl.Float32).cast(pl.String).cast(pl.Float64)
        for name in single
        if frame[name].dtype.is_float()
    )

    label_sets = about.value_labels
    if source.format == "sas" and source.path:  # SAS keeps its labels in a catalogue
        catalogue = source.path.with_suffix(".sas7bcat")
        if catalogue.is_file():
            _, labelled = pyreadstat.read_sas7bcat(catalogue, encoding, output_format="dict")
            label_sets = labelled.value_labels
    value_labels = {
        position: {label_key(code): label.strip() for code, label in labels.items()}
        for position, name in zip(keep, names, strict=True)
        if (labels := label_sets.get(about.variable_to_label.get(name)))
    }
    series = dict(zip(keep, frame, strict=True))
    return Contents(header, series, _rows(frame, source), value_labels=value_labels)


def _rows(frame: pl.DataFrame, source: Source) -> range:
    if frame.is_empty():
        raise InputError("files.no_rows", file=source.name)
    return range(1, len(frame) + 1)
