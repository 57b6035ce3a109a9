"""The options of `rocwise inspect`."""

from rocwise.workflows.request import declared
from rocwise.workflows.requests.study_file import StudyFile


@declared
class InspectRequest(StudyFile):
    command = "inspect"
