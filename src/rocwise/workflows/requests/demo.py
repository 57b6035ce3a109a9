"""The options of `rocwise demo`."""

from rocwise.text import Message
from rocwise.workflows.request import declared
from rocwise.workflows.requests.curve import CurveOptions


@declared
class DemoRequest(CurveOptions):
    command = "demo"
    summary = Message("options.command_demo")
