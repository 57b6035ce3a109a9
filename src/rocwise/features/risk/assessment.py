"""All that a paper reports of predicted risks: discrimination, calibration and net benefit."""

from collections.abc import Sequence
from dataclasses import field
from typing import Any

from rocwise.core.curve import CurveData
from rocwise.core.defaults import Rate
from rocwise.core.result import Result, frozen, unique
from rocwise.core.settings import Settings
from rocwise.core.study import Study
from rocwise.features.risk.calibration import Calibration, calibration_of
from rocwise.features.risk.decision import DecisionCurve
from rocwise.features.risk.decision_curve import decision_curve_of
from rocwise.features.risk.reading import read_risk
from rocwise.stats.risk.net_benefit import WHOLE_PERCENTS
from rocwise.text import Message


@frozen
class Assessment(Result):
    """Each model is judged on its own complete rows, and net benefit on those that all share."""

    curves: Sequence[CurveData] = field(repr=False)
    calibrations: Sequence[Calibration] = field(repr=False)
    decisions: DecisionCurve = field(repr=False)

    @classmethod
    def of(
        cls,
        study: Study,
        risks: Sequence[Any],
        prevalence: Rate | None,
        thresholds: Sequence[Rate],
        settings: Settings,
    ) -> "Assessment":
        """Judge the `study`'s columns of `risks`. The other options are `decision_curve`'s."""
        level, lang = settings.level, settings.lang
        markers = [read_risk(study, each) for each in risks]
        calibrations = [calibration_of(study, each, prevalence, level, lang) for each in markers]
        decisions = decision_curve_of(study, markers, prevalence, thresholds, level, lang)
        curves = [CurveData.of(each, study.select(each.present), settings) for each in markers]
        # Risks always rise with disease, so the advice to reverse a marker does not apply.
        notes = [n for curve in curves for n in curve.notes if n.code != "auc_below_half"]
        if decisions.sample and any(each.sample != decisions.sample for each in calibrations):
            notes.append(Message("risk.shared_rows", n=decisions.sample.n_analysed))
        return cls(
            curves=curves,
            calibrations=calibrations,
            decisions=decisions,
            notes=unique(*(each.notes for each in calibrations), notes),
            lang=lang,
        )

    def _fields(self) -> dict[str, Any]:
        markers = [
            {
                "name": curve.name,
                "n_cases": curve.sample.n_cases,
                "n_controls": curve.sample.n_controls,
                "auc": curve.auc,
                **risk_fields(calibration, self.decisions, curve.name),
            }
            for curve, calibration in zip(self.curves, self.calibrations, strict=True)
        ]
        shared = self.decisions.to_dict()
        kept = ("pairs", "thresholds", "treat_all", "prevalence")
        return {"markers": markers} | {name: shared[name] for name in kept}


def risk_fields(calibration: Calibration, decisions: DecisionCurve, name: str) -> dict[str, Any]:
    """Give the JSON entries of one model's `calibration`, and of its net benefit by `name`."""
    listed, whole = decisions.listed(decisions.models[name]), set(WHOLE_PERCENTS.tolist())
    return {
        "calibration": calibration,
        "net_benefit": [each for each in listed if each["threshold"] in whole],
        "other_net_benefit": [each for each in listed if each["threshold"] not in whole],
    }
