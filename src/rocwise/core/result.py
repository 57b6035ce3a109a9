"""What every result can do: print, plot, save, and become a dict or a frame."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import singledispatch, wraps
from importlib import import_module
from typing import TYPE_CHECKING, Any, ParamSpec, TypedDict, TypeVar, Unpack, dataclass_transform

from rocwise.core.exporting import Backend, Exportable, frame, plain
from rocwise.core.options import whole
from rocwise.core.parameters import with_shared_parameters
from rocwise.present import saving
from rocwise.present.choosing import chosen_chart
from rocwise.present.look import Look
from rocwise.present.records import Section
from rocwise.text import InputError, Message, errors_in

if TYPE_CHECKING:
    from matplotlib.axes import Axes

P = ParamSpec("P")
T = TypeVar("T")


class LookOptions(TypedDict, total=False):
    caption: bool
    dpi: int
    size: str | tuple[float, float] | None
    font: str | None
    colours: Sequence[str] | None
    band: bool


def public(function: Callable[P, T]) -> Callable[P, T]:
    """Mark a function or method that users call.

    Its errors are worded in its `lang`, or else in that of the result it is called on, and its
    docstring takes in the shared descriptions of parameters.
    """

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        inherited = args[0].lang if args and isinstance(args[0], Result) else "en"
        if kwargs.get("lang") is None:
            kwargs.pop("lang", None)
        with errors_in(kwargs.get("lang", inherited)):
            return function(*args, **kwargs)

    call.__doc__ = with_shared_parameters(function.__doc__ or "")
    return call


@dataclass_transform(
    frozen_default=True, kw_only_default=True, eq_default=False, field_specifiers=(field,)
)
def frozen(cls: type[T]) -> type[T]:
    """Make a result's class. A `field(repr=False)` is for views, and stays out of `to_dict`."""
    return dataclass(frozen=True, kw_only=True, eq=False, repr=False)(cls)


@singledispatch
def describe(result: object) -> list[Section]:
    """Turn a result into records. Each feature's view registers how, for its own results."""
    raise NotImplementedError(f"{type(result).__name__} has no view")


def load_views(result: object) -> None:
    """Import the view of each feature that defines the result's class, or a base of it."""
    for cls in type(result).__mro__:
        package = cls.__module__.split(".")[:3]
        if package[:2] == ["rocwise", "features"]:
            import_module(".".join([*package, "view"]))


@frozen
class Result(Exportable):
    """The base of every result. It prints as tables, in a terminal or a notebook.

    Attributes
    ----------
    notes : tuple of Message
        What needs attention. Each has a stable `code`, its `params`, and `text(lang)`.
    lang : str
        The language in which the result prints.
    """

    notes: tuple[Message, ...] = ()
    lang: str = field(default="en", repr=False)

    def sections(self) -> list[Section]:
        """Describe the result as the records from which every output is laid out.

        Returns
        -------
        list of Section
            Sentences, tables and charts, in no language yet.
        """
        load_views(self)
        return describe(self)

    def usual_figure(self) -> str | None:
        """Name the kind of figure to draw when none is asked for. None is the first."""
        return None

    def _columns(self) -> Mapping[str, Any]:
        """The columns of `to_frame`: unless a result has better, a row for each cell shown."""
        from rocwise.present import spreadsheets

        return spreadsheets.long_columns(self.sections(), self.lang)

    def _fields(self) -> dict[str, Any]:
        """The entries of `to_dict`, but for the notes."""
        return {f.name: getattr(self, f.name) for f in fields(self) if f.repr and f.name != "notes"}

    def to_dict(self) -> dict[str, Any]:
        """Give the result as strict JSON data.

        Returns
        -------
        dict
            With English keys. Infinity is the string "Infinity", and an undefined number is None.

        Examples
        --------
        >>> rw.from_counts(tp=8, fn=2, fp=0, tn=20).to_dict()["lr_positive"]["value"]
        'Infinity'
        """
        entries = {**self._fields(), "notes": self.notes}
        return {name: plain(value, self.lang) for name, value in entries.items()}

    @public
    def to_frame(self, backend: Backend = "polars") -> Any:
        """Give the result's main table as a data frame.

        Parameters
        ----------
        $backend

        Returns
        -------
        data frame
            An estimate takes three columns: its value and its two limits.

        Examples
        --------
        >>> rw.roc([0, 0, 1, 1], [1, 3, 2, 4]).to_frame()["tp"].to_list()
        [0, 1, 1, 2, 2]
        """
        return frame(self._columns(), backend)

    @public
    def plot(
        self,
        kind: str | None = None,
        *,
        ax: "Axes | None" = None,
        lang: str | None = None,
        **look: Unpack[LookOptions],
    ) -> "Axes":
        """Draw one of the result's figures.

        Parameters
        ----------
        kind : str, optional
            Which figure, such as "roc". By default the first. An unknown kind's error lists them.
        ax : matplotlib Axes, optional
            Where to draw. Only the plot goes there, with no caption. By default, a new figure.
        $lang
        $look

        Returns
        -------
        matplotlib Axes

        Examples
        --------
        >>> ax = rw.roc([0, 0, 1, 1], [1, 3, 2, 4]).plot(band=False)
        >>> ax.get_ylabel()
        'Sensitivity'
        """
        from matplotlib.axes import Axes

        from rocwise.present import figures

        if not isinstance(ax, Axes | None):
            raise InputError("errors.not_axes", type=type(ax).__name__)
        chart = chosen_chart(self.sections(), kind or self.usual_figure())
        return figures.plot(chart, lang or self.lang, ax, Look(**look))

    @public
    def save(
        self,
        path: saving.Target,
        *,
        kind: str | None = None,
        lang: str | None = None,
        **look: Unpack[LookOptions],
    ) -> None:
        """Write a report, a Word document, the tables or a figure.

        Parameters
        ----------
        path : str or path
            Its suffix names the format: .html, .docx, .xlsx, .csv, or for a figure .svg, .png,
            .pdf, .tif or .eps.
        kind : str, optional
            Which figure, such as "roc". By default the first. An unknown kind's error lists them.
        $lang
        $look

        Examples
        --------
        >>> rw.roc([0, 0, 1, 1], [1, 3, 2, 4]).save("roc.svg", caption=False)
        """
        if kind is None and saving.is_figure(path):
            kind = self.usual_figure()
        saving.save(path, self.sections(), lang or self.lang, kind=kind, look=Look(**look))

    @public
    def text(self, *, lang: str | None = None, width: int = 80, full: bool = False) -> str:
        """Give the result as it prints.

        Parameters
        ----------
        $lang
        width : int, default 80
            The most columns in a line.
        full : bool, default False
            Whether to add the details that a report folds away.

        Returns
        -------
        str

        Examples
        --------
        >>> "灵敏度" in rw.from_counts(tp=45, fn=5, fp=10, tn=40).text(lang="zh")
        True
        """
        from rocwise.present import terminal

        columns = whole("width", width, 20, 10_000)
        return terminal.text(self.sections(), lang or self.lang, columns, full=full)

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        from rocwise.present import notebook

        return notebook.html(self.sections(), self.lang)


def unique(*groups: Iterable[Message]) -> tuple[Message, ...]:
    return tuple(dict.fromkeys(note for group in groups for note in group))
