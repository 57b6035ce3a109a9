"""The options of `rocwise rates`."""

from rocwise.workflows.option import Kind, option
from rocwise.workflows.request import declared
from rocwise.workflows.requests.shared import (
    Prevalences,
)


@declared
class RatesRequest(Prevalences):
    command = "rates"

    sensitivity: float = option(Kind.RATE, "options.sensitivity")
    specificity: float = option(Kind.RATE, "options.specificity")
