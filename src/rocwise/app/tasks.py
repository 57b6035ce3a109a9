"""What a worker can be asked for. Each task takes an order, and gives JSON or a file."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rocwise import workflows
from rocwise.app.order import Order
from rocwise.app.table import table
from rocwise.present import page, saving
from rocwise.present.outline import outline
from rocwise.present.records import Section
from rocwise.text import InputError, say
from rocwise.workflows.choices import Choices
from rocwise.workflows.output import Output
from rocwise.workflows.reproducing import command_line, python_code

_last: dict[str, Sequence[Section]] = {}


def _sections(order: Order) -> Sequence[Section]:
    """The last answer is kept, because its figures and documents are asked for next."""
    if order.key not in _last:
        _last.clear()
        _last[order.key] = workflows.run(order.request()).sections()
    return _last[order.key]


def _command(order: Order, suffix: str) -> str:
    output = Output.of({**order.figure_values, "outputs": f"results{suffix}"})
    return command_line(order.request(), output)


def _charts(order: Order) -> dict[str, tuple[Section, str]]:
    """Every chart that can be drawn, shown or not, by a name of the form "0-roc"."""
    return {
        f"{index}-{kind}": (section, kind)
        for index, section in enumerate(_sections(order))
        for kind in section.charts
    }


def results(order: Order) -> dict[str, Any]:
    """Give the results with empty places for their figures, and the code that does the same."""
    sections = _sections(order)
    names = {id(section.charts[kind]): name for name, (section, kind) in _charts(order).items()}
    figures = outline(sections).figures
    return {
        "html": page.fragment(sections, order.lang, drawn=False),
        "command": _command(order, ".docx"),
        "python": python_code(order.request(), "results.docx"),
        "charts": {number: names[id(each.chart)] for number, each in figures.items()},
        "has_charts": bool(names),
    }


def figure(order: Order) -> dict[str, Any]:
    """Draw the figure with the number `order.item`, for the page."""
    if (found := outline(_sections(order)).figures.get(order.item)) is None:
        raise InputError("saving.no_figure")
    return {"html": page.figure(found, order.lang, order.figures().look())}


def charts(order: Order) -> dict[str, Any]:
    """List the charts that can be downloaded, with their titles and those of their sections."""
    return {
        name: {
            "section": say(section.title, order.lang),
            "title": say(section.charts[kind]().title, order.lang),
        }
        for name, (section, kind) in _charts(order).items()
    }


def download(order: Order) -> bytes:
    """Make a document, or a file of the chart named `order.item`."""
    sections, kind = _sections(order), None
    if order.suffix in saving.FIGURES:
        if (found := _charts(order).get(order.item)) is None:
            raise InputError("saving.no_figure")
        sections, kind = [found[0]], found[1]
    return saving.contents(
        f"results{order.suffix}",
        sections,
        order.lang,
        kind=kind,
        command=_command(order, order.suffix),
        look=order.figures().look(),
    )


def choices(order: Order) -> bytes:
    """Make the file of saved choices."""
    checksums = {name: file.checksum for name, file in order.files.items()}
    return Choices.of(order.request(), order.figures(), checksums).as_json()


TASKS: dict[str, Callable[[Order], dict[str, Any] | bytes]] = {
    task.__name__: task for task in (table, results, figure, charts, download, choices)
}
_DEMO = Order("demo", {}, {}, "en", {}, item="1")
REHEARSALS = (partial(results, _DEMO), partial(figure, _DEMO))
