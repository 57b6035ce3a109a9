"""A worker process: it takes orders from a pipe, until the server goes."""

import multiprocessing
import os
import signal
import threading
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

from rocwise.app.order import Order
from rocwise.text import InputError


@dataclass(frozen=True)
class Reply:
    """JSON or a file, with its HTTP status."""

    content: dict[str, Any] | bytes
    status: int = 200


def main(pipe: Connection) -> None:
    """Answer each order. While there is none yet, load what the first will need."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends its workers
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        for stream in (1, 2):  # a library's warning or panic may quote a patient's data
            os.dup2(nowhere.fileno(), stream)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    from rocwise.app import tasks

    for rehearse in tasks.REHEARSALS:
        if not pipe.poll():
            rehearse()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_reply(*pipe.recv()))


def _end_with_the_server() -> None:
    """A server whose window is closed has no time to end its workers."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def _reply(task: str, order: Order) -> Reply:
    from rocwise.app import problems, tasks

    try:
        if task not in tasks.TASKS:
            raise InputError("app.bad_request")
        return Reply(tasks.TASKS[task](order))
    except InputError as error:
        return Reply(problems.refusal(error, order), 422)
    except BaseException as error:  # Rust's panics are no Exception
        return Reply(problems.failure(error, order.lang), 500)
