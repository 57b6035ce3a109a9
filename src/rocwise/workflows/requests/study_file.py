"""The options of every command that reads a file."""

from rocwise.workflows.option import Group, Kind, Source, option
from rocwise.workflows.request import Request, declared


@declared
class StudyFile(Request):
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
