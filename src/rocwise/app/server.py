"""Puts the app together, and serves it."""

import asyncio
import socket

import uvicorn
from starlette.applications import Starlette

from rocwise.app.address import Address
from rocwise.app.guard import Guard
from rocwise.app.routes import ROUTES, refused
from rocwise.app.studies import Studies
from rocwise.app.workers import Workers
from rocwise.text import InputError


def serve(listener: socket.socket, address: Address) -> None:
    """Answer requests until the process is told to stop."""
    asyncio.run(_serve(listener, address))


async def _serve(listener: socket.socket, address: Address) -> None:
    app = Starlette(routes=ROUTES, exception_handlers={InputError: refused})
    app.state.studies, app.state.workers = Studies(), Workers()
    config = uvicorn.Config(
        Guard(app, address),
        lifespan="off",
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=1,
        # Nothing is logged, since an address or an error may quote a patient's data.
        access_log=False,
        log_level="critical",
    )
    try:
        await uvicorn.Server(config).serve([listener])
    finally:
        app.state.workers.stop()
