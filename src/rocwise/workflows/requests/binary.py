"""The options of `rocwise binary`."""

from rocwise.workflows.option import Kind, option
from rocwise.workflows.request import declared
from rocwise.workflows.requests.shared import (
    Design,
    Groups,
    Outcome,
    Prevalences,
    TableIntervals,
)
from rocwise.workflows.requests.study_file import StudyFile


@declared
class YesNoTests(Prevalences, TableIntervals, Design, Outcome, StudyFile):
    """The columns of yes/no results in a file, and their labels."""

    tests: tuple[str, ...] = option(Kind.COLUMN, "options.tests", flag="--test", many=True)
    test_positive: tuple[str, ...] = option(
        Kind.LABEL, "options.test_positive", default=(), many=True, of="tests"
    )
    test_negative: tuple[str, ...] = option(
        Kind.LABEL, "options.test_negative", default=(), many=True, of="tests"
    )
    inconclusive: tuple[str, ...] = option(
        Kind.LABEL, "options.inconclusive", default=(), many=True, of="tests"
    )


@declared
class BinaryRequest(Groups, YesNoTests):
    """One yes/no test, or two compared."""

    command = "binary"
