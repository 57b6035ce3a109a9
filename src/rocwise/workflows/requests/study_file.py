"""The options of every command that reads a file."""

from rocwise.workflows.option import Group, Kind, Source, option
from rocwise.workflows.request import Request, declared


@declared
class StudyFile(Request):
    """A file, and how to read it."""

    file: Source = option(Kind.FILE, "options.file", flag="")
    sheet: str | None = option(
        Kind.TEXT, "options.sheet", default=None, metavar="NAME", group=Group.READING
    )
    encoding: str | None = option(
        Kind.TEXT, "options.encoding", default=None, metavar="NAME", group=Group.READING
    )
    decimal: str | None = option(
        Kind.TEXT,
        "options.decimal",
        default=None,
        choices=(".", ","),
        metavar="MARK",
        group=Group.READING,
    )
    missing: tuple[str, ...] = option(
        Kind.TEXT, "options.missing", default=(), many=True, metavar="VALUE", group=Group.READING
    )
    percent: str | None = option(
        Kind.TEXT,
        "files.option_percent",
        default=None,
        choices=("points", "fraction"),
        metavar="SCALE",
        group=Group.READING,
    )
    where: tuple[str, ...] = option(
        Kind.TEXT,
        "files.option_where",
        default=(),
        many=True,
        metavar="COL=VALUE",
        group=Group.READING,
    )
    skip_rows: tuple[str, ...] = option(
        Kind.TEXT,
        "files.option_skip_rows",
        default=(),
        many=True,
        metavar="ROWS",
        group=Group.READING,
    )
    as_is: bool = option(Kind.SWITCH, "files.option_as_is", default=False, group=Group.READING)
    names: tuple[str, ...] = option(
        Kind.TEXT,
        "files.option_names",
        flag="--name",
        default=(),
        many=True,
        metavar="COL=TEXT",
        group=Group.READING,
    )
