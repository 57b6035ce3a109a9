"""The command as a process. Most of a small job's time goes to starting and ending one."""

import atexit
import gc
import os
import sys
from typing import NoReturn


def main() -> NoReturn:
    """Be the installed command, whose process is ours alone to end."""
    # This runs after the libraries' own exit handlers, and spares Python freeing every object.
    status = 1
    atexit.register(lambda: os._exit(status))
    status = _run()
    sys.exit(status)


def _run() -> int:
    # No job has large matrices, and OpenBLAS's idle threads spin while the rest is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The collector would search the objects of every import again and again.
    gc.set_threshold(500_000)
    from rocwise.cli import console, run

    console.tolerate_any_text()
    status = run(sys.argv[1:])
    gc.freeze()  # and once more on the way out
    return status


if __name__ == "__main__":  # perhaps inside a notebook or a debugger, which must end in its own way
    sys.exit(_run())
