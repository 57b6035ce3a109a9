"""The reading step of every command that takes a file."""

from collections.abc import Sequence

from rocwise.files import Table, read
from rocwise.files.options import SECOND
from rocwise.workflows.option import Source
from rocwise.workflows.requests.study_file import StudyFile


def read_study(
    request: StudyFile, columns: Sequence[str] | None, file: Source | None = None
) -> Table:
    """Read the request's own file, or another that is written in the same way.

    Display names refer to the request's own file, and so do row numbers without "second:".
    """
    rows = [word.strip() for words in request.skip_rows for word in words.split(",")]
    own = [word for word in rows if not word.startswith(SECOND)]
    others = [word.removeprefix(SECOND) for word in rows if word.startswith(SECOND)]
    table = read(
        request.file if file is None else file,
        columns,
        sheet=request.sheet,
        encoding=request.encoding,
        decimal=request.decimal,
        percent=request.percent,
        missing=request.missing,
        where=request.where,
        skip_rows=own if file is None else others,
        as_is=request.as_is,
        names=request.names if file is None else (),
        lang=request.lang,
    )
    return table if file is None else table.as_second()
