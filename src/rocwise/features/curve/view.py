"""A curve is shown as its cutoffs are, with none on it."""

from rocwise.core.result import describe
from rocwise.features.curve.curve import Curve
from rocwise.features.cutoffs.view import section
from rocwise.present.records import Section


@describe.register
def _curve(curve: Curve) -> list[Section]:
    return [section(curve.data, curve.notes)]
