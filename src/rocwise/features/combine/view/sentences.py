"""What is said of a model: in the answer, and in the methods paragraph."""

from collections.abc import Iterator, Sequence

from rocwise.features.combine.development import Development
from rocwise.features.combine.points import ModelPoint
from rocwise.features.combine.predictors import Categorical, Numeric
from rocwise.features.combine.view import terms
from rocwise.features.combine.view.paper import Paper
from rocwise.features.cutoffs.view import sentences as cutoffs
from rocwise.features.risk.view import calibrations, decisions
from rocwise.features.tables.view import teaching
from rocwise.features.tables.view.cells import stated_rates
from rocwise.features.tables.view.methods import BAYES, of_intervals
from rocwise.text import Message, Text
from rocwise.views import methods, words


def answer(paper: Paper) -> Iterator[Text]:
    """Say how well the model does, whether it beats its best marker, and what it is."""
    appraisal, checked = paper.appraisal, paper.checked
    development, best = appraisal.development, appraisal.best
    auc, apparent = words.stated(development.auc, "index"), development.apparent.auc.value
    yield Message("combine.answer_auc", auc=auc, apparent=apparent)
    p_value = appraisal.added_value[best.predictor.name].p_value
    adds = p_value < 1 - development.settings.level
    yield Message(
        "combine.answer_adds" if adds else "combine.answer_adds_nothing",
        name=best.predictor.name,
        auc=best.curve.auc.value,
        p=words.p_value(p_value),
    )
    yield at_cutoff(appraisal.points[0])
    if checked:
        auc, rates = words.stated(checked.auc, "index"), stated_rates(checked.points[0])
        slope = words.stated(checked.calibration.slope, "index")
        yield Message("combine.answer_validation", auc=auc, slope=slope, **rates)
    if appraisal.prevalences:
        point, prevalence = (checked or appraisal).points[0], appraisal.prevalences[0]
        yield from teaching.sentences(
            point.at_prevalence(prevalence, population=appraisal.population)
        )
    yield terms.equation(appraisal)


def at_cutoff(point: ModelPoint) -> Message:
    """State the cross-validated sensitivity and specificity at a cutoff."""
    rule, rates = point.asked.label, stated_rates(point)
    return Message("combine.answer_cutoff", criterion=point.criterion, rule=rule, **rates)


def methods_of(paper: Paper) -> Iterator[Text]:
    """Describe all that was done."""
    appraisal, checked = paper.appraisal, paper.checked
    development, level = appraisal.development, appraisal.development.settings.level
    yield from of_fit(development)
    yield from _of_coefficients(development)
    if any(each.effects.firth for each in appraisal.singles):
        yield Message("combine.method_firth_alone")
    yield Message("combine.method_auc", level=level)
    yield from of_cutoffs(appraisal.points)
    if appraisal.prevalences:
        yield BAYES
    yield Message("combine.singles_method")
    for point in appraisal.single_points:
        yield from methods.of_auc(point.curve)
    yield from of_intervals(appraisal.single_points[0])
    yield Message("combine.added_method")
    yield from calibrations.methods(appraisal.calibration)
    yield from decisions.methods(appraisal.decision_curve)
    yield Message("combine.risks_method")
    yield Message("combine.size_method", n=development.sizes_needed.against_overfitting)
    if checked:
        yield Message("combine.validation_method")
        if dropped := checked.sample.n_dropped:
            yield Message("combine.validation_dropped", n=dropped)
        yield from methods.of_auc(checked.curve)
        yield from of_intervals(checked.points[0])
        yield from calibrations.methods(checked.calibration)


def of_fit(development: Development) -> Iterator[Message]:
    """Describe the model, and how it was cross-validated."""
    cohort, folds = development.cohort, development.folds
    yield methods.SOFTWARE
    yield from methods.of_sample(cohort.rows.sample, Message("combine.development_rows"))
    yield Message("combine.method_model", names=[each.name for each in cohort.predictors])
    if logged := [p.name for p in cohort.predictors if isinstance(p, Numeric) and p.log]:
        yield Message("combine.method_log", names=logged)
    for each in cohort.predictors:
        if isinstance(each, Categorical):
            yield Message("combine.method_levels", name=each.name, reference=each.levels[0])
    if any(note.code in ("below_limit", "above_limit") for note in cohort.notes):
        yield Message("combine.method_limits")
    if development.regression.firth:
        yield Message("combine.method_firth")
    yield Message(
        "combine.method_folds",
        folds=folds.n_folds,
        repeats=folds.n_repeats,
        seed=development.settings.plan.seed,
    )
    if cohort.rows.sample.n_patients:
        yield Message("combine.method_clusters")


def _of_coefficients(development: Development) -> Iterator[Message]:
    level = development.settings.level
    method = next(iter(development.effects.coefficients.values())).method
    if method == "penalised_likelihood":
        yield Message("combine.method_profile", level=level)
    else:
        yield Message("combine.method_wald", level=level)
    if method == "wald_widened":
        yield Message("combine.method_wald_widened")


def of_cutoffs(points: Sequence[ModelPoint]) -> Iterator[Message]:
    """Describe how the cutoffs were set and measured."""
    if goals := [cutoffs.goal(point) for point in points if point.chosen]:
        yield Message("combine.method_chosen", rules=list(dict.fromkeys(goals)))
    yield from (cutoffs.fixed_in_advance(point) for point in points if not point.chosen)
    inflation, level = points[0].development.folds.inflation, points[0].measured.settings.level
    yield Message("combine.method_cutoffs", level=level, inflation=inflation)
