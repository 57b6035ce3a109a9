"""`rocwise demo`."""

from pathlib import Path

from rocwise.workflows.answer import Answer
from rocwise.workflows.jobs import roc
from rocwise.workflows.requests.demo import DemoRequest
from rocwise.workflows.requests.roc import RocRequest

STUDY = Path(__file__).with_name("marker40.csv")


def run(request: DemoRequest) -> Answer:
    return roc.run(
        RocRequest(
            file=STUDY, truth="binary_variable", scores=("continuous_variable",), **vars(request)
        )
    )
