"""Several results as one document."""

from collections.abc import Iterator, Sequence

from rocwise.analysis.curve import Curve
from rocwise.analysis.cutoff_table import Cutoffs
from rocwise.analysis.point import Point
from rocwise.analysis.prevalence import AtPrevalence
from rocwise.analysis.result import Result, localized, result, unique
from rocwise.present.records import Section
from rocwise.text import InputError


@localized
def report(*results: Result, lang: str | None = None) -> "Report":
    """Gather results, then `.save("report.html")`.

    A curve is shown with those of its cutoffs that are given or, with none, the usual four.
    """
    if not results or not all(isinstance(each, Result) for each in results):
        raise InputError("errors.needs_results")
    gathered = tuple(_gather(results))
    notes = unique(*(each.notes for each in gathered))
    return Report(results=gathered, notes=notes, lang=lang or results[0].lang)


@result
class Report(Result):
    results: tuple[Result, ...]

    def sections(self) -> list[Section]:
        return [section for each in self.results for section in each.sections()]


def _gather(results: Sequence[Result]) -> Iterator[Result]:
    """Join the Points and prevalences of each curve or table, where it first appears."""
    groups: dict[Result, tuple[dict[Point, None], dict[AtPrevalence, None]]] = {}
    for each in results:
        points, projections = _parts(each)
        source = points[0]._curve or points[0] if points else each
        gathered = groups.setdefault(source, ({}, {}))
        gathered[0].update(dict.fromkeys(points))
        gathered[1].update(dict.fromkeys(projections))
    for source, (all_points, all_projections) in groups.items():
        if all_points:
            yield Cutoffs.joining(list(all_points), list(all_projections))
        else:
            yield source.table() if isinstance(source, Curve) else source


def _parts(each: Result) -> tuple[Sequence[Point], Sequence[AtPrevalence]]:
    if isinstance(each, Cutoffs):
        return each.points, each._projections
    if isinstance(each, AtPrevalence):
        return [each._point], [each]
    return [each] if isinstance(each, Point) else [], []
