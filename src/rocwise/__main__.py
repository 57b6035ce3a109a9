"""The command as a process. Most of a small job's time goes to starting and ending one."""

import atexit
import gc
import os
import sys
from typing import NoReturn


def main() -> NoReturn:
    """Run the process's command line, and exit."""
    # No job has large matrices, and OpenBLAS's idle threads spin while the rest is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The collector would search the objects of every import again and again.
    gc.set_threshold(500_000)
    # This runs after the libraries' own exit handlers, and spares Python freeing every object.
    status = 1
    atexit.register(lambda: os._exit(status))
    from rocwise.cli import console, run

    console.tolerate_any_text()
    status = run(sys.argv[1:])
    sys.exit(status)


if __name__ == "__main__":
    main()
