"""The options that name a validation cohort."""

from rocwise.text import InputError
from rocwise.workflows.option import Group, Kind, Source, option
from rocwise.workflows.request import declared
from rocwise.workflows.requests.study_file import StudyFile


@declared
class Cohorts(StudyFile):
    validation: Source | None = option(
        Kind.FILE, "options.validation", default=None, group=Group.VALIDATION
    )
    validation_rows: tuple[str, ...] = option(
        Kind.TEXT,
        "options.validation_rows",
        default=(),
        many=True,
        metavar="COL=VALUE",
        group=Group.VALIDATION,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.validation is not None and self.validation_rows:
            raise InputError("options.not_with", option="validation_rows", other="--validation")
