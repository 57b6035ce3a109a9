"""How a 2x2 table and its prevalences are shown."""

from rocwise.core.result import describe
from rocwise.features.tables.point import AtPrevalence, Point
from rocwise.features.tables.projections import PrevalenceNeeded, Projections
from rocwise.features.tables.view import needed, points
from rocwise.present.records import Section


@describe.register
def _point(point: Point) -> list[Section]:
    return [points.section(point)]


@describe.register
def _at_prevalence(at: AtPrevalence) -> list[Section]:
    return [points.section(at.point, [at], teach=True)]


@describe.register
def _projections(projections: Projections) -> list[Section]:
    return [points.section(projections.point, projections.at_prevalence)]


@describe.register
def _needed(result: PrevalenceNeeded) -> list[Section]:
    return [needed.section(result)]
