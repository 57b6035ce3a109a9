"""The options of `rocwise series`."""

from rocwise.workflows.option import Kind, option
from rocwise.workflows.request import declared
from rocwise.workflows.requests.binary import YesNoTests


@declared
class SeriesRequest(YesNoTests):
    """Two or more yes/no tests, or markers with preset cutoffs."""

    command = "series"

    tests: tuple[str, ...] = option(Kind.COLUMN, "series.tests", flag="--test", many=True)
    cutoffs: tuple[str, ...] = option(
        Kind.TEXT, "series.cutoffs", default=(), flag="--cutoff", many=True, metavar="COL=NUMBER"
    )
    lower: tuple[str, ...] = option(Kind.COLUMN, "options.lower", default=(), many=True, of="tests")
