"""Two cutoffs: one rules the disease out, one rules it in, and some patients are left between."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import Any

from rocwise.core.curve import CurveData
from rocwise.core.defaults import Rate
from rocwise.core.estimate import Estimate
from rocwise.core.exporting import as_columns
from rocwise.core.result import Result, frozen, public, unique
from rocwise.features.cutoffs.asking import CutoffOptions, one_asked
from rocwise.features.cutoffs.choosing import evaluate
from rocwise.features.cutoffs.cutoffs import Cutoffs
from rocwise.features.cutoffs.point import CurvePoint
from rocwise.features.cutoffs.validation import Validation, second_cohort
from rocwise.features.zones.ranges import Range, cut


@frozen
class GreyZone(Result):
    """The scores that neither rule the disease out nor rule it in.

    Attributes
    ----------
    rule_out, rule_in : Point
        The cutoffs that reach the sensitivity, and the specificity. If one cutoff reaches both,
        they are the same, and nobody is left between.
    share : Estimate
        The share of all subjects who lie between, at the sample's prevalence.
    zones : dict of Range
        Under "rule_out", "grey" and "rule_in": who lies there, and the likelihood ratio.
    """

    rule_out: CurvePoint
    rule_in: CurvePoint
    share: Estimate
    zones: Mapping[str, Range]
    targets: tuple[float | None, float | None] = field(repr=False)

    @public
    def validate(self, rows: Any) -> "GreyZone":
        """Apply both cutoffs, as preset, to a validation cohort.

        Parameters
        ----------
        rows : table, or tuple of columns
            The validation cohort, as in `Curve.validate`.

        Returns
        -------
        GreyZone
            The same zones, measured in that cohort.

        Examples
        --------
        >>> zone = rw.roc([1, 1, 1, 1, 1, 0, 0, 0, 0], [3, 5, 7, 8, 9, 1, 2, 4, 6]).grey_zone()
        >>> zone.validate(([1, 1, 0, 0], [9, 6, 3, 4])).share.value
        0.75
        """
        return zone_in(second_cohort(self.rule_out.curve, rows), self)

    def _columns(self) -> Mapping[str, Any]:
        return as_columns([{"zone": name, **vars(each)} for name, each in self.zones.items()])


def grey_zone(curve: CurveData, min_sensitivity: Rate, min_specificity: Rate) -> GreyZone:
    """Choose the two cutoffs on a `curve`. One serves twice if it reaches both targets."""

    def at(target: CutoffOptions) -> CurvePoint:
        return evaluate(curve, one_asked(curve.scale, curve.sample, None, target), {})

    rule_out = at({"min_sensitivity": min_sensitivity})
    rule_in = at({"min_specificity": min_specificity})
    targets = rule_out.target, rule_in.target
    if _position(rule_in) >= _position(rule_out):
        rule_in = rule_out
    return _between(rule_out, rule_in, targets)


def zone_in(cohort: CurveData, zone: GreyZone) -> GreyZone:
    """Measure a grey zone in another cohort."""
    applied = Validation.of(Cutoffs.of([zone.rule_out, zone.rule_in], []), cohort).points
    return _between(applied[0], applied[-1], zone.targets)


def _between(
    rule_out: CurvePoint, rule_in: CurvePoint, targets: tuple[float | None, float | None]
) -> GreyZone:
    curve = rule_out.curve
    edges = [(_position(point), point.criterion) for point in (rule_in, rule_out)]
    ruled_in, grey, ruled_out = cut(curve, edges)
    # The outer zones are the two cutoffs' own results, whose intervals allow for their choice.
    missed = rule_out.npv
    after_negative = replace(
        missed, value=1 - missed.value, low=1 - missed.high, high=1 - missed.low, corrected=None
    )
    zones = {
        "rule_out": replace(
            ruled_out, likelihood_ratio=rule_out.lr_negative, probability=after_negative
        ),
        "grey": grey,
        "rule_in": replace(ruled_in, likelihood_ratio=rule_in.lr_positive, probability=rule_in.ppv),
    }
    return GreyZone(
        rule_out=rule_out,
        rule_in=rule_in,
        share=grey.share,
        zones=zones,
        targets=targets,
        notes=unique(rule_out.notes, rule_in.notes),
        lang=curve.settings.lang,
    )


def _position(point: CurvePoint) -> int:
    return point.curve.tally.position(point.cutoff) if point.tp or point.fp else 0
