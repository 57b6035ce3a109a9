"""The reading step of every command that takes a file."""

from collections.abc import Sequence

from rocwise.files import Table, read
from rocwise.workflows.option import Source
from rocwise.workflows.requests.study_file import StudyFile


def read_study(
    request: StudyFile, columns: Sequence[str] | None, file: Source | None = None
) -> Table:
    """Read the request's own file, or another with the same options."""
    return read(
        request.file if file is None else file,
        columns,
        sheet=request.sheet,
        encoding=request.encoding,
        decimal=request.decimal,
        missing=request.missing,
        lang=request.lang,
    )
