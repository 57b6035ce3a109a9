"""Reading a development cohort and any validation cohort."""

from collections.abc import Sequence

from rocwise.files import Table
from rocwise.workflows.jobs.study_file import read_study
from rocwise.workflows.requests.cohorts import Cohorts


def read_cohorts(
    request: Cohorts, columns: Sequence[str], development_only: Sequence[str] = ()
) -> tuple[Table, Table | None]:
    """Give the development rows, and the validation rows if the request names any."""
    splitting = [condition.partition("=")[0] for condition in request.validation_rows]
    table = read_study(request, [*columns, *splitting])
    if request.validation_rows:
        validation, development = table.split(request.validation_rows)
        return development, validation
    if request.validation is None:
        return table, None
    shared = [name for name in columns if name not in development_only]
    return table, read_study(request, shared, request.validation)
