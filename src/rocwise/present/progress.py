"""A progress bar, in a terminal or a notebook. Quick work shows none."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

QUIET_SECONDS = 1.0
_LAYOUT = "{desc} {bar} {n}/{total} {elapsed}"
_chosen: bool | None = None


def show_progress(shown: bool | None = True) -> None:
    """Turn progress bars on or off, for the whole process.

    Parameters
    ----------
    shown : bool or None
        Whether work that takes over a second shows a bar. None leaves it to the environment, as
        at the start: bars show unless the variable ``ROCWISE_PROGRESS`` is ``0``.

    Examples
    --------
    >>> import rocwise as rw
    >>> rw.show_progress(False)
    >>> rw.show_progress(None)
    """
    global _chosen
    _chosen = shown


@contextmanager
def progress(title: str, total: int) -> Iterator[Callable[[], None]]:
    """Show a bar while the block runs. The clock runs on during a long step.

    Parameters
    ----------
    title : str
        What is being done.
    total : int
        The number of steps.

    Yields
    ------
    callable
        To be called after each step.

    Examples
    --------
    >>> with progress("Counting", 2) as step:
    ...     step()
    ...     step()
    """
    bar = _Bar(title, total)
    if not _is_wanted():
        yield bar.step
        return
    painter = threading.Thread(target=bar.show, daemon=True)
    painter.start()
    try:
        yield bar.step
    finally:
        bar.finished.set()
        painter.join()


def _is_wanted() -> bool:
    if _chosen is not None:
        return _chosen
    return os.environ.get("ROCWISE_PROGRESS", "").lower() not in ("0", "false", "no", "off")


class _Bar:
    def __init__(self, title: str, total: int) -> None:
        self.title, self.total, self.done = title, total, 0
        self.finished = threading.Event()

    def step(self) -> None:
        self.done += 1

    def show(self) -> None:
        if self.finished.wait(QUIET_SECONDS) or sys.stderr is None:
            return
        with suppress(OSError):  # a failing bar must not disturb the work
            if type(sys.stderr).__module__.startswith("ipykernel"):
                self._show_in_notebook()
            else:
                self._show_on_standard_error()

    def _show_on_standard_error(self) -> None:
        from tqdm import tqdm

        live = sys.stderr.isatty()  # a log file keeps every refresh, so it gets few
        with tqdm(
            desc=self.title, total=self.total, initial=self.done, leave=not live, bar_format=_LAYOUT
        ) as bar:
            while not self.finished.wait(0.2 if live else 10):
                bar.n = self.done
                bar.refresh()

    def _show_in_notebook(self) -> None:
        """A notebook keeps all that is printed, so the bar is one output, emptied at the end."""
        from IPython.display import DisplayHandle
        from tqdm import tqdm

        output, start = DisplayHandle(), time.monotonic() - QUIET_SECONDS
        output.display({"text/plain": self.title}, raw=True)
        while not self.finished.wait(0.2):
            elapsed = time.monotonic() - start
            line = tqdm.format_meter(
                self.done, self.total, elapsed, prefix=self.title, bar_format=_LAYOUT
            )
            output.update({"text/plain": line}, raw=True)
        output.update({"text/plain": ""}, raw=True)
