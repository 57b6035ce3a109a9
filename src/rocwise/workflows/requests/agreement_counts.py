"""The options of `rocwise agreement-counts`."""

from rocwise.workflows.option import Kind, option
from rocwise.workflows.request import declared
from rocwise.workflows.requests.shared import Seed


@declared
class AgreementCountsRequest(Seed):
    """The four counts of a test against its comparator."""

    command = "agreement-counts"

    both_positive: int = option(Kind.WHOLE, "agreement.option_both_positive")
    only_test: int = option(Kind.WHOLE, "agreement.option_only_test")
    only_comparator: int = option(Kind.WHOLE, "agreement.option_only_comparator")
    both_negative: int = option(Kind.WHOLE, "agreement.option_both_negative")
