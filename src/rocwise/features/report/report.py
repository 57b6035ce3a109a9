"""Several results as one document."""

from collections.abc import Hashable, Iterator, Sequence

from rocwise.core.result import Result, frozen, public, unique
from rocwise.features.curve.curve import Curve
from rocwise.features.cutoffs.cutoffs import Cutoffs
from rocwise.features.cutoffs.overview import Overview
from rocwise.features.cutoffs.point import CurvePoint
from rocwise.features.cutoffs.validation import Validation
from rocwise.features.tables.point import AtPrevalence, Point
from rocwise.features.tables.projections import Projections
from rocwise.text import InputError


@frozen
class Report(Result):
    """Results that print and save as one document.

    Attributes
    ----------
    results : tuple of Result
    """

    results: tuple[Result, ...]

    @property
    def main_comparison(self) -> Result | None:
        """The comparison, if there is one, of whole curves that are all in the main table."""
        tabled = {
            marker.curve
            for each in self.results
            if isinstance(each, Overview)
            for marker in each.markers
        }
        if len(tabled) < 2:
            return None
        from rocwise.features.compare.comparison import Comparison  # one marker need not load it

        for each in self.results:
            if not isinstance(each, Comparison) or each.span is not None:
                continue
            if tabled.issuperset(curve.data for curve in each.curves):
                return each
        return None

    def usual_figure(self) -> str | None:
        """Refuse to pick a figure, unless every result has the same one to add to it."""
        own = [each.sections() for each in self.results if each is not self.main_comparison]
        kinds = [[kind for section in sections for kind in section.charts] for sections in own]
        if len({each[0] for each in kinds if each}) > 1:
            listed = list(dict.fromkeys(kind for each in kinds for kind in each))
            raise InputError("errors.several_figures", kinds=listed)
        return None


@public
def report(*results: Result, lang: str | None = None) -> Report:
    """Gather results into one document, to print or to save.

    Parameters
    ----------
    *results : Result
        Any results. A curve is shown with those of its cutoffs that are given or, with none,
        with the usual four.
    lang : {"en", "zh", "ja"}, optional
        The document's language. By default, the first result's.

    Returns
    -------
    Report
        Call `save("report.html")` or `save("paper.docx")` on it.

    Examples
    --------
    >>> curve = rw.roc([1, 1, 1, 1, 1, 0, 0, 0, 0], [3, 5, 7, 8, 9, 1, 2, 4, 6])
    >>> "Youden" in rw.report(curve, curve.at("youden")).text()
    True
    """
    if not results or not all(isinstance(each, Result) for each in results):
        raise InputError("errors.needs_results")
    gathered = _with_one_table(list(_gather(results)))
    notes = unique(*(each.notes for each in gathered))
    return Report(results=gathered, notes=notes, lang=lang or results[0].lang)


def _with_one_table(results: Sequence[Result]) -> tuple[Result, ...]:
    """Put all markers in one table, where the first of them stands."""
    markers = [each for each in results if isinstance(each, Cutoffs | Validation)]
    if not markers:
        return tuple(results)
    others = [each for each in results if each not in markers]
    others.insert(results.index(markers[0]), Overview.of(markers))
    return tuple(others)


def _gather(results: Sequence[Result]) -> Iterator[Result]:
    """Join the Points and prevalences of each curve or table, where it first appears."""
    by_source: dict[Hashable, list[Result]] = {}
    for each in results:
        by_source.setdefault(_source(each), []).append(each)
    for first, *others in by_source.values():
        if not others and isinstance(first, Cutoffs):
            yield first
            continue
        parts = [_parts(each) for each in (first, *others)]
        points = list(dict.fromkeys(point for own, _ in parts for point in own))
        projections = list(dict.fromkeys(at for _, own in parts for at in own))
        if on_curve := [point for point in points if isinstance(point, CurvePoint)]:
            yield Cutoffs.of(on_curve, projections)
        elif points:
            yield Projections.of(points[0], projections)
        else:
            yield first.table() if isinstance(first, Curve) else first


def _source(result: Result) -> Hashable:
    if isinstance(result, Curve):
        return result.data
    points, _ = _parts(result)
    if not points:
        return result
    return points[0].curve if isinstance(points[0], CurvePoint) else points[0]


def _parts(result: Result) -> tuple[Sequence[Point], Sequence[AtPrevalence]]:
    if isinstance(result, Cutoffs):
        return result.points, result.projections
    if isinstance(result, AtPrevalence):
        return [result.point], [result]
    if isinstance(result, Point):
        return [result], []
    return [], []
