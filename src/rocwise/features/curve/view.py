"""A curve with no cutoffs on it."""

from rocwise.core.result import describe
from rocwise.features.curve.curve import Curve
from rocwise.features.cutoffs.view.details import bare_curve
from rocwise.present.records import Section


@describe.register
def _curve(curve: Curve) -> list[Section]:
    return [bare_curve(curve.data)]
