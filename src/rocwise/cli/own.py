"""The options of the two commands that are no workflow: `rocwise app` and `rocwise run`."""

from rocwise.text import Message
from rocwise.workflows.option import Kind, option
from rocwise.workflows.request import Request, declared


@declared
class AppRequest(Request):
    """How to start the app."""

    command = "app"

    port: int | None = option(Kind.WHOLE, "cli.port", default=None)
    browser: bool = option(Kind.SWITCH, "cli.browser", default=True, flag="--no-browser")
    shortcut: bool = option(Kind.SWITCH, "cli.shortcut", default=False)


@declared
class RunRequest(Request):
    """The saved choices. What follows them on a command line belongs to their command."""

    command = "run"

    choices: str = option(Kind.FILE, "cli.choices", flag="", metavar="CHOICES [FILE]")


OWN_COMMANDS = {"app": Message("cli.command_app"), "run": Message("cli.command_run")}
