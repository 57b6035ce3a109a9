"""A progress bar on standard error, in a terminal or a notebook. Quick work shows none."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

QUIET_SECONDS = 1.0


@contextmanager
def progress(title: str, total: int) -> Iterator[Callable[[], None]]:
    """Yield a function to call after each step. The clock runs on during a long step."""
    done, finished = 0, threading.Event()

    def step() -> None:
        nonlocal done
        done += 1

    def show() -> None:
        if finished.wait(QUIET_SECONDS) or sys.stderr is None:
            return
        from tqdm import tqdm

        # A log file keeps every refresh, so it gets few.
        live = sys.stderr.isatty() or "ipykernel" in sys.modules
        layout = "{desc} {bar} {n}/{total} {elapsed}"
        with (
            suppress(OSError),  # a failing bar must not disturb the work
            tqdm(desc=title, total=total, initial=done, leave=not live, bar_format=layout) as bar,
        ):
            while not finished.wait(0.2 if live else 10):
                bar.n = done
                bar.refresh()

    painter = threading.Thread(target=show, daemon=True)
    painter.start()
    try:
        yield step
    finally:
        finished.set()
        painter.join()
