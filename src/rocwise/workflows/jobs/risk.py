"""`rocwise risk`."""

from rocwise.core.settings import Settings
from rocwise.core.study import Study
from rocwise.features.risk.assessment import Assessment
from rocwise.workflows.answer import Answer
from rocwise.workflows.jobs.study_file import read_study
from rocwise.workflows.requests.risk import RiskRequest


def run(request: RiskRequest) -> Answer:
    """Report each model's discrimination, calibration and net benefit."""
    table = read_study(request, request.columns())
    study = Study.of(request.truth, table, **request.classes(), **request.design())
    settings = Settings.of(request.lang, confidence_level=request.confidence_level)
    found = Assessment.of(study, request.scores, request.prevalence, request.thresholds, settings)
    return Answer.of(request, [found])
