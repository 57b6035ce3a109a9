"""A report shows each of its results in turn."""

from rocwise.core.result import describe
from rocwise.features.report.report import Report
from rocwise.present.records import Section


@describe.register
def _report(report: Report) -> list[Section]:
    return [section for each in report.results for section in each.sections()]
