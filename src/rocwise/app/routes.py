"""What the page can ask of the server. `guard` has already let each request in."""

import asyncio
import json
from dataclasses import asdict
from io import BytesIO
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from rocwise.app import example, page
from rocwise.app.forms import FILE_OPTIONS, WORKFLOWS
from rocwise.app.order import Order
from rocwise.app.studies import MOST_MEGABYTES, Studies, Study, Upload
from rocwise.text import InputError
from rocwise.workflows.choices import MOST_BYTES, Choices

_STATUSES = {"too_large": 413, "too_many_studies": 429, "closed": 404, "worker_died": 500}


async def first_page(request: Request) -> Response:
    """Give the page, in the browser's language unless another is asked for."""
    return HTMLResponse(page.html(_language(request)))


async def asset(request: Request) -> Response:
    """Give a script, a style sheet or the icon."""
    if (found := page.assets().get(request.path_params["name"])) is None:
        return Response(status_code=404)
    return Response(found[0], media_type=found[1])


async def list_studies(request: Request) -> Response:
    """List the open studies."""
    return JSONResponse([study.described() for study in _studies(request).by_id.values()])


async def open_study(request: Request) -> Response:
    """Begin an empty study."""
    return JSONResponse(_studies(request).open().described())


async def show_study(request: Request) -> Response:
    """Describe a study to the tab that is about to show it."""
    study = _study(request)
    study.is_shown = True
    return JSONResponse(study.described())


async def copy_study(request: Request) -> Response:
    """Begin a study with another's files and forms, for a duplicated tab."""
    original, copy = _study(request), _studies(request).open()
    copy.files, copy.state = dict(original.files), original.state
    return JSONResponse(copy.described())


async def leave_study(request: Request) -> Response:
    """Note that a study's tab has gone. It may come back, as on a reload."""
    _study(request).is_shown = False
    return JSONResponse({})


async def close_study(request: Request) -> Response:
    """Forget a study."""
    _studies(request).close(request.path_params["study"])
    return JSONResponse({})


async def save_state(request: Request) -> Response:
    """Keep a study's forms as they are now."""
    _study(request).state = await _json(request)
    return JSONResponse({})


async def put_file(request: Request) -> Response:
    """Keep the request's body as the file of an option."""
    study, option = _study(request), request.path_params["option"]
    if option not in FILE_OPTIONS:
        raise InputError("app.bad_request")
    content = await _body(request, MOST_MEGABYTES * 10**6)
    name = request.query_params.get("name", "")
    study.files[option] = await asyncio.to_thread(Upload.of, name, content)
    return JSONResponse(study.described())


async def put_example(request: Request) -> Response:
    """Make the example the study's only file."""
    study = _study(request)
    study.files = {"file": example.upload()}
    return JSONResponse(study.described())


async def remove_file(request: Request) -> Response:
    """Forget the file of an option."""
    study = _study(request)
    study.files.pop(request.path_params["option"], None)
    return JSONResponse(study.described())


async def read_choices(request: Request) -> Response:
    """Check a file of saved choices, and give what it holds."""
    choices = Choices.parse(await _body(request, MOST_BYTES))
    if choices.command not in WORKFLOWS:
        raise InputError("choices.unknown", name=choices.command)
    return JSONResponse(asdict(choices))


async def do_task(request: Request) -> Response:
    """The page cancels work by dropping its request, as a closed tab does."""
    study = _study(request)
    study.is_shown = True
    order = Order.of(await _json(request), study.files, _language(request))
    work = asyncio.create_task(request.app.state.workers.run(request.path_params["task"], order))
    dropped = asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([work, dropped], return_when=asyncio.FIRST_COMPLETED)
    finally:
        dropped.cancel()
        is_cancelled = work.cancel()
    if is_cancelled:
        return Response(status_code=204)
    reply = work.result()
    if isinstance(reply.content, bytes):
        return Response(reply.content, media_type="application/octet-stream")
    return JSONResponse(reply.content, reply.status)


async def refused(request: Request, error: Exception) -> Response:
    """Give an InputError's message to the page."""
    assert isinstance(error, InputError)
    problem = {"message": error.message.text(_language(request)), "code": error.code}
    return JSONResponse(problem, _STATUSES.get(error.code, 422))


def _studies(request: Request) -> Studies:
    studies: Studies = request.app.state.studies
    return studies


def _study(request: Request) -> Study:
    return _studies(request).find(request.path_params["study"])


def _language(request: Request) -> str:
    accepted = request.headers.get("accept-language", "")
    return page.language(request.query_params.get("lang"), accepted)


async def _body(request: Request, most: int) -> bytes:
    """Read a body into memory. Starlette's reader of forms would put a large one on disk."""
    too_large = InputError("app.too_large", megabytes=most // 10**6)
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    body = BytesIO()
    async for chunk in request.stream():
        body.write(chunk)
        if body.tell() > most:
            raise too_large
    return body.getvalue()


async def _json(request: Request) -> dict[str, Any]:
    body = await _body(request, MOST_BYTES)
    try:
        sent = json.loads(body)
        JSONResponse(sent)  # what is kept must be fit to send back, as NaN is not
    except (ValueError, RecursionError):
        sent = None
    if not isinstance(sent, dict):
        raise InputError("app.bad_request")
    return sent


ROUTES = [
    Route("/", first_page),
    Route("/static/{name}", asset),
    Route("/choices", read_choices, methods=["POST"]),
    Route("/studies", list_studies),
    Route("/studies", open_study, methods=["POST"]),
    Route("/studies/{study}", show_study),
    Route("/studies/{study}", close_study, methods=["DELETE"]),
    Route("/studies/{study}/copy", copy_study, methods=["POST"]),
    Route("/studies/{study}/leave", leave_study, methods=["POST"]),
    Route("/studies/{study}/state", save_state, methods=["PUT"]),
    Route("/studies/{study}/example", put_example, methods=["PUT"]),
    Route("/studies/{study}/files/{option}", put_file, methods=["PUT"]),
    Route("/studies/{study}/files/{option}", remove_file, methods=["DELETE"]),
    Route("/studies/{study}/tasks/{task}", do_task, methods=["POST"]),
]
