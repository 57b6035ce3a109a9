"""The reading step of every command that takes a file."""

from collections.abc import Sequence

from rocwise.files import Table, read
from rocwise.workflows.option import Source
from rocwise.workflows.requests.study_file import StudyFile


def read_study(
    request: StudyFile, columns: Sequence[str] | None, file: Source | None = None
) -> Table:
    """Read the request's own file, or another that is written in the same way.

    Row numbers and display names refer to the request's own file, so another does without them.
    """
    return read(
        request.file if file is None else file,
        columns,
        sheet=request.sheet,
        encoding=request.encoding,
        decimal=request.decimal,
        percent=request.percent,
        missing=request.missing,
        where=request.where,
        skip_rows=request.skip_rows if file is None else (),
        as_is=request.as_is,
        names=request.names if file is None else (),
        lang=request.lang,
    )
