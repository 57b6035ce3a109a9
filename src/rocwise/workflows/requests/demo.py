"""The options of `rocwise demo`."""

from rocwise.workflows.request import declared
from rocwise.workflows.requests.curve import CurveOptions


@declared
class DemoRequest(CurveOptions):
    command = "demo"
