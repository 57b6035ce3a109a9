"""Processes that do the computing, so that any work can be ended and no failure ends the app."""

import asyncio
import multiprocessing
from contextlib import suppress

from rocwise.app import worker
from rocwise.app.order import Order
from rocwise.app.worker import Reply
from rocwise.text import InputError

N_WORKERS = 2  # so that a change is answered while the work it replaces is still ending
GRACE_SECONDS = 1.5  # unwanted work may run this long, since a new process takes as long to start


class Worker:
    """One process, which keeps its libraries loaded and remembers its last answer."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")  # polars does not survive a fork
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=worker.main, args=[far_end], daemon=True)
        self.process.start()
        far_end.close()
        self.last_key = ""

    def ask(self, task: str, order: Order) -> Reply | None:
        """Wait for the reply. There is none if the process has died."""
        self.last_key = order.key
        with suppress(EOFError, OSError):
            self.pipe.send((task, order))
            reply: Reply = self.pipe.recv()
            return reply
        return None


class Workers:
    """A fixed number of workers. One that dies or is ended is replaced."""

    def __init__(self) -> None:
        self.idle = [Worker() for _ in range(N_WORKERS)]
        self.turns = asyncio.Semaphore(N_WORKERS)
        self.busy: dict[Worker, asyncio.Task[Reply | None]] = {}

    async def run(self, task: str, order: Order) -> Reply:
        """Have a task done. Cancelling this call ends the work, within `GRACE_SECONDS`."""
        await self.turns.acquire()
        chosen = self._take(order.key)
        work = self.busy[chosen] = asyncio.create_task(asyncio.to_thread(chosen.ask, task, order))
        work.add_done_callback(lambda _: self._take_back(chosen))
        try:
            reply = await asyncio.shield(work)
        except asyncio.CancelledError:
            asyncio.get_running_loop().call_later(GRACE_SECONDS, _end, chosen, work)
            raise
        if reply is None:
            raise InputError("app.worker_died")
        return reply

    def stop(self) -> None:
        """End every process."""
        for each in [*self.idle, *self.busy]:
            each.process.kill()
        self.idle, self.busy = [], {}

    def _take(self, key: str) -> Worker:
        """Prefer the worker that has the answer, and then one that has already worked."""
        self.idle = [each if each.process.is_alive() else Worker() for each in self.idle]
        chosen = min(self.idle, key=lambda each: (each.last_key != key, not each.last_key))
        self.idle.remove(chosen)
        return chosen

    def _take_back(self, used: Worker) -> None:
        if (work := self.busy.pop(used, None)) is None:  # the app is stopping
            return
        self.turns.release()
        self.idle.append(Worker() if work.result() is None else used)


def _end(unwanted: Worker, work: asyncio.Task[Reply | None]) -> None:
    if not work.done():
        unwanted.process.kill()
        unwanted.process.join()
