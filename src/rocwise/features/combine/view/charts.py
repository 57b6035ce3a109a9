"""A model's figures."""

from dataclasses import replace

from rocwise.features.combine.appraisal import Appraisal
from rocwise.features.combine.nomogram import Nomogram
from rocwise.features.combine.predictors import Categorical
from rocwise.features.combine.validation import ModelValidation
from rocwise.features.combine.view import terms
from rocwise.features.combine.view.paper import (
    COMBINATION,
    CROSS_VALIDATED,
    VALIDATION,
    Paper,
    measured_in,
)
from rocwise.features.risk.decision import DecisionCurve
from rocwise.features.risk.view import calibrations, decisions
from rocwise.present.charts import ForestChart, Line, LineChart, NomogramChart, Ruler, roc_chart
from rocwise.present.records import Number
from rocwise.text import Message, Text, format_number
from rocwise.views import curves, words

MOST_MARKERS_DRAWN = 6


def roc(paper: Paper) -> LineChart:
    """Draw the combination in each cohort, over its best markers in the development cohort."""
    development = paper.appraisal.development
    name = measured_in(CROSS_VALIDATED, COMBINATION)
    label = words.label("with_auc", name=name, auc=words.stated(development.auc, "index"))
    lines = [Line(label, *development.held_out_outline(curves.DRAWN_POINTS), group="model")]
    caption = [*_caption(paper), Message("combine.caption_roc")]
    if paper.checked:
        curve, name = paper.checked.curve, measured_in(VALIDATION, COMBINATION)
        lines.append(replace(curves.line(curve, curves.with_auc(name, curve)), group="model"))
    drawn = [paper.appraisal.singles[place].curve for place in _drawn(paper.appraisal)]
    lines += [curves.line(each, curves.with_auc(each.name, each)) for each in drawn]
    return roc_chart(Message("combine.roc_title"), [*caption, *_left_out(paper.appraisal)], lines)


def validation_roc(checked: ModelValidation) -> LineChart:
    """Draw the combination and the same markers in the validation cohort."""
    drawn = [checked.single_points[place].curve for place in _drawn(checked.appraisal)]
    lines = [curves.line(checked.curve, curves.with_auc(COMBINATION, checked.curve))]
    lines += [curves.line(each, curves.with_auc(each.name, each)) for each in drawn]
    caption = [*words.caption(checked.sample), *_left_out(checked.appraisal)]
    return roc_chart(measured_in(VALIDATION, Message("combine.roc_title")), caption, lines)


def _drawn(appraisal: Appraisal) -> list[int]:
    ranked = sorted(appraisal.singles, key=lambda each: -each.curve.auc.value)
    return sorted(each.place for each in ranked[:MOST_MARKERS_DRAWN])


def _left_out(appraisal: Appraisal) -> list[Text]:
    if len(appraisal.singles) <= MOST_MARKERS_DRAWN:
        return []
    return [Message("combine.caption_best_markers", n=MOST_MARKERS_DRAWN)]


def _caption(paper: Paper) -> list[Text]:
    if paper.checked is None:
        return words.caption(paper.cohort.rows.sample)
    return [
        words.pair(name, said)
        for name, cohort in paper.cohorts.items()
        for said in words.caption(cohort.rows.sample)
    ]


def forest(appraisal: Appraisal) -> ForestChart:
    """Draw the odds ratios, alone and adjusted."""
    development = appraisal.development
    alone, adjusted = list[tuple[Text, Number]](), list[tuple[Text, Number]]()
    for label, key, single in terms.ratio_terms(appraisal):
        for rows, effects in ((alone, single.effects), (adjusted, development.effects)):
            rows.append((label, terms.ratio_cell(effects.odds_ratio(key, single.step))))
    panels = [
        ForestChart.Panel(title, rows, reference=1, logarithmic=True)
        for title, rows in ((terms.UNADJUSTED, alone), (terms.ADJUSTED, adjusted))
    ]
    title = words.with_level(Message("combine.odds_ratios_title"), development.settings.level)
    caption = [*words.caption(development.cohort.rows.sample), *terms.ratio_footnotes(appraisal)]
    return ForestChart(title, caption, panels)


def nomogram(appraisal: Appraisal) -> NomogramChart:
    """Draw the model as rulers."""
    development, rulers = appraisal.development, []
    laid_out, sample = Nomogram.of(development), development.cohort.rows.sample
    for each, ticks in zip(development.cohort.predictors, laid_out.rulers, strict=True):
        if isinstance(each, Categorical):
            named = [(points, each.levels[int(place)]) for points, place in ticks]
            rulers.append(Ruler(each.name, named, categorical=True))
        else:
            rulers.append(Ruler(each.name, [(points, f"{value:.12g}") for points, value in ticks]))
    risks = [(points, format_number(risk, "rate")) for points, risk in laid_out.risks]
    outcome = Message("combine.outcome", truth=sample.truth, positive=sample.positive)
    return NomogramChart(
        Message("combine.nomogram_title", outcome=outcome),
        [Message("combine.caption_nomogram"), terms.prevalence_caveat(appraisal)],
        rulers,
        laid_out.most_points,
        Ruler(Message("risk.predicted"), risks),
    )


def calibration(paper: Paper) -> LineChart:
    """Draw the calibration curve of each cohort."""
    return calibrations.chart(paper.calibrations)


def decision(cohort: Text, curve: DecisionCurve) -> LineChart:
    """Draw one cohort's decision curve."""
    chart = decisions.chart(curve)
    return replace(
        chart,
        title=measured_in(cohort, chart.title),
        caption=[*chart.caption, Message("combine.caption_decision")],
    )
