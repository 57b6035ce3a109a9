"""The options of `rocwise explain`."""

from rocwise.workflows.option import Kind, option
from rocwise.workflows.request import Request, declared


@declared
class ExplainRequest(Request):
    command = "explain"

    term: tuple[str, ...] = option(
        Kind.TEXT, "options.term", default=(), flag="", many=True, metavar="[TERM]"
    )
