"""A model's markers and terms, as tables and as a calculator."""

import math
from collections.abc import Iterator

from rocwise.core.estimate import Estimate
from rocwise.features.combine.appraisal import Appraisal
from rocwise.features.combine.characteristics import span, summaries
from rocwise.features.combine.predictors import Categorical, Predictor
from rocwise.features.combine.singles import Single
from rocwise.features.combine.view.paper import Paper
from rocwise.present.records import Calculator, CategoricalTerm, Cell, Number, NumericTerm, Table
from rocwise.stats.numerics import Floats
from rocwise.text import Message, Text, format_number
from rocwise.views import words
from rocwise.views.words import term

MARKER = Message("combine.marker")
UNADJUSTED, ADJUSTED = Message("combine.unadjusted"), Message("combine.adjusted")


def labels(appraisal: Appraisal) -> dict[str, Text]:
    """Name each term. A level is named with its reference: "sex: m vs f"."""
    named: dict[str, Text] = {}
    for each in appraisal.development.cohort.predictors:
        if isinstance(each, Categorical):
            for key, level in zip(each.terms, each.levels[1:], strict=True):
                named[key] = Message(
                    "combine.level", name=each.name, level=level, reference=each.levels[0]
                )
        else:
            named[each.terms[0]] = each.terms[0]
    return named


def ratio_terms(appraisal: Appraisal) -> Iterator[tuple[Text, str, Single]]:
    """Give each term's label in a table of odds ratios, its key, and its marker."""
    named = labels(appraisal)
    for single in appraisal.singles:
        for key in single.predictor.terms:
            label = named[key]
            if single.step != 1:
                label = Message("combine.per_step", name=label, step=f"{single.step:,.12g}")
            yield label, key, single


def ratio_cell(ratio: Estimate) -> Number:
    """Write an odds ratio with three decimals where two would hide its interval."""
    is_narrow = ratio.low > 0.9 and ratio.high - ratio.low < 0.05
    return words.number(ratio, "fine_ratio" if is_narrow else "ratio")


def odds_ratios(appraisal: Appraisal) -> Table:
    """Set each term's odds ratio alone beside the adjusted one."""
    development = appraisal.development
    rows: list[list[Cell]] = []
    for label, key, single in ratio_terms(appraisal):
        rows.append([label])
        for effects in (single.effects, development.effects):
            ratio = effects.odds_ratio(key, single.step)
            rows[-1] += [ratio_cell(ratio), Number(effects.p_values[key], "p")]
    title = words.with_level(Message("combine.odds_ratios_title"), development.settings.level)
    return Table(title, [MARKER, UNADJUSTED, "P", ADJUSTED, "P"], rows, ratio_footnotes(appraisal))


def ratio_footnotes(appraisal: Appraisal) -> list[Text]:
    """Say what an odds ratio is for, and which of them came from Firth's method."""
    said: list[Text] = [Message("combine.footnote_odds_ratios")]
    if separating := [each.predictor.name for each in appraisal.singles if each.effects.firth]:
        said.append(Message("combine.footnote_firth_alone", names=separating))
    if appraisal.development.effects.firth:
        said.append(Message("combine.footnote_firth"))
    return said


def coefficients(appraisal: Appraisal) -> Table:
    """List the intercept and the coefficients, with the equation under them."""
    effects, named = appraisal.development.effects, labels(appraisal)
    estimates = [(Message("combine.intercept"), effects.intercept)]
    rows: list[list[Cell]] = [
        [name, words.number(each, "score"), Number(each.se or math.nan, "score")]
        for name, each in [*estimates, *((named[k], b) for k, b in effects.coefficients.items())]
    ]
    title = words.with_level(
        Message("combine.coefficients_title"), appraisal.development.settings.level
    )
    return Table(title, [MARKER, "β", words.label("se")], rows, [equation(appraisal)])


def equation(appraisal: Appraisal) -> Message:
    """State the equation, and how to read it."""
    predictors = appraisal.development.cohort.predictors
    if any(isinstance(each, Categorical) for each in predictors):
        return Message("combine.equation_with_levels", equation=appraisal.equation)
    return Message("combine.equation", equation=appraisal.equation)


def characteristics(paper: Paper) -> Table:
    """Describe the cases and controls of each cohort."""
    header: list[Text] = [MARKER]
    for name, cohort in paper.cohorts.items():
        sample = cohort.rows.sample
        for side, n in (("cases", sample.n_cases), ("controls", sample.n_controls)):
            group = Message("combine.group", name=term(side), n=n)
            header.append(words.pair(name, group) if paper.checked else group)
    rows: list[list[Cell]] = []
    for place, predictor in enumerate(paper.cohort.predictors):
        groups = [each for cohort in paper.cohorts.values() for each in summaries(cohort, place)]
        rows += _described(predictor, groups)
    footnote = Message("combine.footnote_characteristics")
    return Table(Message("combine.characteristics_title"), header, rows, [footnote])


def _described(predictor: Predictor, groups: list[Floats]) -> Iterator[list[Cell]]:
    if not isinstance(predictor, Categorical):
        written = ([format_number(value, "score") for value in each] for each in groups)
        yield [predictor.name, *(f"{middle} ({low}, {high})" for low, middle, high in written)]
        return
    for at, level in enumerate(predictor.levels):
        shares = (Number(n[at] / n.sum(), "percent", fraction=(n[at], n.sum())) for n in groups)
        yield [words.pair(predictor.name, level), *shares]


def calculator(appraisal: Appraisal) -> Calculator:
    """Hand a page what it needs to work out one patient's risk."""
    development, terms = appraisal.development, list[NumericTerm | CategoricalTerm]()
    cohort, sample = development.cohort, development.cohort.rows.sample
    for place, (each, slopes) in enumerate(zip(cohort.predictors, development.slopes, strict=True)):
        if isinstance(each, Categorical):
            levels = list(zip(each.levels, [0.0, *slopes.tolist()], strict=True))
            terms.append(CategoricalTerm(each.name, levels))
        else:
            low, middle, high = span(cohort, place)
            base = math.e if each.log else None
            terms.append(NumericTerm(each.name, float(slopes[0]), middle, low, high, base))
    intercept = float(development.regression.coefficients[0])
    outcome = Message("combine.outcome", truth=sample.truth, positive=sample.positive)
    return Calculator(outcome, intercept, terms, [prevalence_caveat(appraisal)])


def prevalence_caveat(appraisal: Appraisal) -> Message:
    """Say for whom the risks hold."""
    sample = appraisal.development.cohort.rows.sample
    return Message("combine.footnote_prevalence", prevalence=sample.n_cases / sample.n_analysed)
