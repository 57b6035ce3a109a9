"""Whole jobs, from a file to an answer. The command and the app are both made from these.

A command has a request in `requests`, which declares its options, and a job in `jobs`, which calls
the library. The two modules, and the request's class, are named after the command.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from rocwise.text import Message, errors_in
from rocwise.workflows.request import Request

if TYPE_CHECKING:
    from rocwise.workflows.answer import Answer

# What each command does. Help lists these without loading any request.
COMMANDS = {
    "demo": Message("options.command_demo"),
    "roc": Message("options.command_roc"),
    "counts": Message("options.command_counts"),
    "rates": Message("options.command_rates"),
    "binary": Message("options.command_binary"),
    "risk": Message("risk.command"),
    "series": Message("series.command"),
    "survival": Message("survival.command"),
    "combine": Message("combine.command"),
    "agreement": Message("agreement.command"),
    "agreement-counts": Message("agreement.command_counts"),
    "multiclass": Message("multiclass.command"),
    "screen": Message("screen.command"),
    "cv": Message("options.command_cv"),
    "sample-size": Message("options.command_sample_size"),
    "explain": Message("options.command_explain"),
    "inspect": Message("options.command_inspect"),
}


def request_type(command: str) -> type[Request]:
    module = import_module(f"rocwise.workflows.requests.{command.replace('-', '_')}")
    found: type[Request] = getattr(module, command.title().replace("-", "") + "Request")
    return found


def run(request: Request) -> "Answer":
    """Do what a command does.

    Parameters
    ----------
    request : Request
        The command's options, as an instance of its class in `rocwise.workflows.requests`.

    Returns
    -------
    Answer
        A result like any other. Its `to_dict` is what `--json` prints.

    Examples
    --------
    >>> from rocwise.workflows import run
    >>> from rocwise.workflows.requests.counts import CountsRequest
    >>> run(CountsRequest(tp=45, fn=5, fp=10, tn=40)).to_dict()["points"][0]["ppv"]["value"]
    0.8181818181818182
    """
    job = import_module(f"rocwise.workflows.jobs.{request.command.replace('-', '_')}")
    with errors_in(request.lang):
        answer: Answer = job.run(request)
    return answer
