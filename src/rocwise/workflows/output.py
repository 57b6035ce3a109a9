"""The options that say what is printed and written, whatever the command."""

from rocwise.present.look import DEFAULT_LOOK, Look
from rocwise.workflows.option import Group, Kind, option
from rocwise.workflows.request import Options, declared


@declared
class FigureOptions(Options):
    caption: bool = option(
        Kind.SWITCH, "options.caption", default=True, flag="--no-caption", group=Group.FIGURES
    )
    band: bool = option(
        Kind.SWITCH, "options.no_band", default=True, flag="--no-band", group=Group.FIGURES
    )
    dpi: int = option(Kind.WHOLE, "options.dpi", default=DEFAULT_LOOK.dpi, group=Group.FIGURES)
    size: str | None = option(
        Kind.TEXT, "options.size", default=None, metavar="WxH", group=Group.FIGURES
    )
    font: str | None = option(
        Kind.TEXT, "options.font", default=None, metavar="NAME", group=Group.FIGURES
    )
    colours: tuple[str, ...] = option(
        Kind.TEXT,
        "options.colours",
        default=(),
        flag="--colour",
        many=True,
        metavar="NAME",
        group=Group.FIGURES,
    )

    def look(self) -> Look:
        return Look(self.caption, self.dpi, self.size, self.font, self.colours or None, self.band)


@declared
class Output(FigureOptions):
    outputs: tuple[str, ...] = option(
        Kind.FILE, "options.outputs", default=(), flag="--output", many=True, group=Group.OUTPUT
    )
    kinds: tuple[str, ...] = option(
        Kind.TEXT,
        "options.kinds",
        default=(),
        flag="--kind",
        many=True,
        metavar="KIND",
        group=Group.OUTPUT,
    )
    full: bool = option(Kind.SWITCH, "options.full", default=False, group=Group.OUTPUT)
    as_json: bool = option(
        Kind.SWITCH, "options.as_json", default=False, flag="--json", group=Group.OUTPUT
    )
