"""The options of `rocwise binary`."""

from rocwise.text import Message
from rocwise.workflows.option import Kind, option
from rocwise.workflows.request import declared
from rocwise.workflows.requests.shared import (
    Design,
    Outcome,
    Prevalences,
    TableIntervals,
)
from rocwise.workflows.requests.study_file import StudyFile


@declared
class BinaryRequest(Prevalences, TableIntervals, Design, Outcome, StudyFile):
    command = "binary"
    summary = Message("options.command_binary")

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
