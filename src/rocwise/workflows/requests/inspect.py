"""The options of `rocwise inspect`."""

from rocwise.text import Message
from rocwise.workflows.request import declared
from rocwise.workflows.requests.study_file import StudyFile


@declared
class InspectRequest(StudyFile):
    command = "inspect"
    summary = Message("options.command_inspect")
