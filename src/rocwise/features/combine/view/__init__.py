"""How a model is shown: the tables and figures of a prediction-model paper."""

from collections.abc import Callable
from functools import partial

from rocwise.core.result import describe
from rocwise.features.combine.harrell import Harrell
from rocwise.features.combine.model import Model
from rocwise.features.combine.points import ModelPoint
from rocwise.features.combine.validation import ModelValidation
from rocwise.features.combine.view import charts, performance, sentences, terms
from rocwise.features.combine.view.paper import APPARENT, COMBINATION, CROSS_VALIDATED, Paper
from rocwise.features.cutoffs.view import sentences as cutoffs
from rocwise.features.risk.view import calibrations
from rocwise.features.tables.view.framing import Framing, frame
from rocwise.present.charts import Chart
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.text import Message, Text
from rocwise.views import words


@describe.register
def _model(model: Model) -> list[Section]:
    return _sections(Paper(model.appraisal, None))


@describe.register
def _validation(checked: ModelValidation) -> list[Section]:
    return _sections(Paper(checked.appraisal, checked))


def _sections(paper: Paper) -> list[Section]:
    appraisal, checked = paper.appraisal, paper.checked
    figures: dict[str, Callable[[], Chart]] = {
        "roc": partial(charts.roc, paper),
        "forest": partial(charts.forest, appraisal),
        "nomogram": partial(charts.nomogram, appraisal),
        "calibration": partial(charts.calibration, paper),
        "decision": partial(charts.decision, *paper.decision_curves[-1]),
    }
    main = Section(
        title=Message("combine.title", names=[each.name for each in paper.cohort.predictors]),
        answer=list(sentences.answer(paper)),
        notes=paper.notes,
        data=performance.data(paper),
        tables=[
            terms.odds_ratios(appraisal),
            performance.beside_markers(paper),
            *performance.at_prevalences(paper),
            calibrations.table(paper.calibrations),
        ],
        methods=list(sentences.methods_of(paper)),
        charts=figures,
        reported=list(figures),
        listings=[performance.benefit_listing(*each) for each in paper.decision_curves],
        calculator=terms.calculator(appraisal),
    )
    more: dict[str, Callable[[], Chart]] = {}
    if checked:
        more = {
            "roc-validation": partial(charts.validation_roc, checked),
            "decision-development": partial(charts.decision, *paper.decision_curves[0]),
        }
    details = Section(
        title=Message("combine.details_title"),
        tables=[
            terms.characteristics(paper),
            terms.coefficients(appraisal),
            *performance.more_cutoffs(paper),
            performance.added_value(appraisal),
            *(table for each in paper.decision_curves for table in performance.benefits(*each)),
            *performance.calibration_details(paper),
            performance.sample_size(appraisal),
        ],
        charts=more,
        reported=list(more),
        detail=True,
    )
    return [main, details]


@frame.register
def _model_point(point: ModelPoint) -> Framing:
    development, sample = point.development, point.development.cohort.rows.sample
    caption: list[Text] = [cutoffs.caption(point), Message("combine.caption_cross_validated")]
    return Framing(
        answer=sentences.at_cutoff(point),
        methods=[*sentences.of_fit(development), *sentences.of_cutoffs([point])],
        columns={CROSS_VALIDATED: point, APPARENT: point.apparent},
        name=words.pair(COMBINATION, cutoffs.name(point)),
        data=words.data_table(sample),
        caption=[*caption, *words.caption(sample)],
        footnotes=[Message("combine.footnote_apparent")],
        brief=True,
    )


@describe.register
def _harrell(found: Harrell) -> list[Section]:
    names = words.term("auc"), Message("risk.slope"), Message("risk.brier")
    corrected = found.auc.value, found.slope.value, found.brier.value
    rows: list[list[Cell]] = [
        [name, *(Number(value, "index") for value in values)]
        for name, *values in zip(names, found.apparent, found.optimism, corrected, strict=True)
    ]
    title = Message("combine.harrell_title")
    header: list[Text] = ["", APPARENT, Message("combine.optimism"), Message("combine.corrected")]
    section = Section(
        title=title,
        answer=[Message("combine.answer_harrell", auc=found.auc.value, slope=found.slope.value)],
        tables=[Table(title, header, rows, [Message("combine.footnote_harrell")])],
        methods=[Message("combine.harrell_method", n=found.n_resamples, seed=found.seed)],
    )
    return [section]
