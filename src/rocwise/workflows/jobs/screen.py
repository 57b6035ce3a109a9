"""`rocwise screen`."""

from rocwise.features.screen.screen import screen
from rocwise.files.rows import conditions
from rocwise.workflows.answer import Answer
from rocwise.workflows.jobs.study_file import read_study
from rocwise.workflows.requests.screen import ScreenRequest


def run(request: ScreenRequest) -> Answer:
    """Rank the columns that were named, or else all of them."""
    found = screen(
        request.truth,
        request.scores or None,
        data=read_study(request, request.columns() if request.scores else None),
        exclude=request.exclude,
        **request.classes(),
        **request.design(),
        names={name: texts[-1] for name, texts in conditions(request.names).items()},
        confidence_level=request.confidence_level,
        rng=request.rng,
        lang=request.lang,
    )
    return Answer.of(request, [found], found.entries())
