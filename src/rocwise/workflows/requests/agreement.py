"""The options of `rocwise agreement`."""

from rocwise.workflows.option import Kind, option
from rocwise.workflows.request import declared
from rocwise.workflows.requests.shared import Design, Seed
from rocwise.workflows.requests.study_file import StudyFile


@declared
class AgreementRequest(Seed, Design, StudyFile):
    """A yes/no test, and a comparator that is not a reference standard."""

    command = "agreement"

    comparator: str = option(Kind.COLUMN, "agreement.option_comparator")
    test: str = option(Kind.COLUMN, "agreement.option_test")
    positive: tuple[str, ...] = option(
        Kind.LABEL, "agreement.option_positive", default=(), many=True, of="comparator"
    )
    negative: tuple[str, ...] = option(
        Kind.LABEL, "agreement.option_negative", default=(), many=True, of="comparator"
    )
    test_positive: tuple[str, ...] = option(
        Kind.LABEL, "options.test_positive", default=(), many=True, of="test"
    )
    test_negative: tuple[str, ...] = option(
        Kind.LABEL, "options.test_negative", default=(), many=True, of="test"
    )
    inconclusive: tuple[str, ...] = option(
        Kind.LABEL, "options.inconclusive", default=(), many=True, of="test"
    )
