"""A report shows each of its results in turn. Markers and their comparison open it together."""

from dataclasses import replace

from rocwise.core.result import describe
from rocwise.features.cutoffs.overview import Overview
from rocwise.features.report.report import Report
from rocwise.present.records import Section


@describe.register
def _report(report: Report) -> list[Section]:
    sections, comparison = [], report.main_comparison
    for result in report.results:
        if result is comparison:
            continue
        own = result.sections()
        if comparison is not None and isinstance(result, Overview):
            (summary, *details), (compared,) = own, comparison.sections()
            aucs, *more = summary.answer
            own = [
                replace(summary, answer=[aucs, *compared.answer, *more]),
                # The summary has the curves and the data already.
                replace(compared, answer=(), data=None, reported=["forest"], detail=True),
                *details,
            ]
        sections += own
    return sections
