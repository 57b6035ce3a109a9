"""Percent agreement and kappa."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import Any

import numpy as np

from rocwise.core import options
from rocwise.core.defaults import CONFIDENCE_LEVEL, SEED, Rate
from rocwise.core.estimate import Estimate
from rocwise.core.exporting import estimate_columns
from rocwise.core.result import Result, frozen, public
from rocwise.core.settings import Rng, Settings
from rocwise.core.study import Sample, Study, warn_of_dropped_rows
from rocwise.core.yes_no import YesNoTest
from rocwise.stats.intervals import Evidence
from rocwise.stats.kappa import effective_table, kappa, kappa_limits
from rocwise.stats.measures import Cells, measure
from rocwise.text import InputError, Message

ESTIMATES = "positive_agreement", "negative_agreement", "overall_agreement", "kappa"


@frozen
class Agreement(Result):
    """How often a test and its comparator give the same result, as `agreement` returns it.

    Attributes
    ----------
    test, comparator : str or None
        The columns' names. Counts have none.
    both_positive, only_test, only_comparator, both_negative : int
        The four counts. `only_test` is positive by the test alone.
    n_inconclusive : int
        The subjects left out because the test gave neither result.
    positive_agreement, negative_agreement : Estimate
        The share of the comparator's positives, or negatives, on which the test agrees.
    overall_agreement : Estimate
        The share of all subjects on whom the two agree.
    kappa : Estimate
        Cohen's agreement beyond chance. It is undefined where all results are the same.
    """

    test: str | None = None
    comparator: str | None = None
    both_positive: int
    only_test: int
    only_comparator: int
    both_negative: int
    n_inconclusive: int = 0
    positive_agreement: Estimate
    negative_agreement: Estimate
    overall_agreement: Estimate
    kappa: Estimate
    settings: Settings = field(repr=False)
    sample: Sample | None = field(default=None, repr=False)
    comparator_positive: tuple[str, ...] = field(default=(), repr=False)
    test_positive: tuple[str, ...] = field(default=(), repr=False)

    @property
    def n(self) -> int:
        """How many subjects were analysed."""
        return self.both_positive + self.only_test + self.only_comparator + self.both_negative

    def _columns(self) -> Mapping[str, Any]:
        return estimate_columns({name: getattr(self, name) for name in ESTIMATES})


@public
def agreement(
    comparator: Any,
    test: Any,
    *,
    data: Any = None,
    positive: Any = None,
    negative: Any = None,
    test_positive: Any = None,
    test_negative: Any = None,
    inconclusive: Any = (),
    cluster: Any = None,
    counts: Any = None,
    names: Mapping[str, str] | None = None,
    confidence_level: Rate = CONFIDENCE_LEVEL,
    rng: Rng = SEED,
    lang: str = "en",
) -> Agreement:
    """Measure how well a yes/no test agrees with a comparator that may itself be wrong.

    Parameters
    ----------
    comparator, test : column or str
        The results of the established method and of the new one, or their names in `data`.
    $data
    positive, negative : label or list of labels, optional
        The comparator's labels, unless they say it themselves. With both, other rows are left out.
    $test_labels
    $design
    $names
    $confidence_level
    $rng
    $lang

    Returns
    -------
    Agreement
        With `positive_agreement`, `negative_agreement`, `overall_agreement` and `kappa`.

    References
    ----------
    Cohen J (1960). Educational and Psychological Measurement 20, 37.
    Wilson EB (1927). Journal of the American Statistical Association 22, 209.

    Examples
    --------
    >>> both = rw.agreement(["pos", "pos", "neg", "neg"], ["pos", "neg", "neg", "neg"])
    >>> both.positive_agreement.value, both.negative_agreement.value, both.kappa.value
    (0.5, 1.0, 0.5)
    """
    settings = Settings.of(lang, rng, confidence_level)
    study = Study.of(comparator, data, positive, negative, cluster, counts, names)
    new = YesNoTest.of(study, test, "", test_positive, test_negative, inconclusive)
    rows = study.select(new.present)
    sides = rows.cases, rows.controls
    by_patient = Cells(
        *(rows.per_patient(side & said) for side in sides for said in (new.positive, new.negative))
    )
    found = _measured(
        Cells(*(int(each.sum()) for each in by_patient)),
        None if study.patients is None else by_patient,
        settings,
    )
    # An unnamed column is not "the truth" here.
    name = study.title(replace(study.truth, role="comparator"))
    sample = replace(rows.sample, truth=name)
    notes = [*study.notes, *(n for n in sample.notes(new.name) if n.code != "few_subjects")]
    if n_inconclusive := sample.n_analysed - found.n:
        notes.append(Message("agreement.inconclusive", name=new.name, n=n_inconclusive))
    warn_of_dropped_rows(tuple(notes), lang)
    return replace(
        found,
        test=new.name,
        comparator=name,
        n_inconclusive=n_inconclusive,
        notes=(*notes, *found.notes),
        sample=sample,
        comparator_positive=study.classes.positive,
        test_positive=new.positive_labels,
    )


@public
def agreement_from_counts(
    *,
    both_positive: int,
    only_test: int,
    only_comparator: int,
    both_negative: int,
    confidence_level: Rate = CONFIDENCE_LEVEL,
    rng: Rng = SEED,
    lang: str = "en",
) -> Agreement:
    """Measure the agreement of a test with its comparator, from their four counts.

    Parameters
    ----------
    both_positive, both_negative : int
        The subjects on whom the two agree.
    only_test, only_comparator : int
        The subjects who are positive by that one alone.
    $confidence_level
    $rng
    $lang

    Returns
    -------
    Agreement
        As `agreement` gives it.

    Examples
    --------
    >>> counts = {"both_positive": 40, "only_test": 5, "only_comparator": 4, "both_negative": 171}
    >>> round(rw.agreement_from_counts(**counts).kappa.value, 3)
    0.873
    """
    cells = Cells(
        options.whole("both_positive", both_positive),
        options.whole("only_comparator", only_comparator),
        options.whole("only_test", only_test),
        options.whole("both_negative", both_negative),
    )
    return _measured(cells, None, Settings.of(lang, rng, confidence_level))


def _measured(cells: Cells, by_patient: Cells | None, settings: Settings) -> Agreement:
    """The shares are the sums of a 2x2 table, with the comparator in place of the truth."""
    if not sum(cells):
        raise InputError("agreement.nobody")
    level, seed = settings.level, settings.plan.seed
    evidence, table = Evidence(cells, by_patient, level, seed), np.array(cells, float)
    positive, negative, overall = (
        Estimate.within(float(measure(name, cells)), evidence.score(name), level)
        for name in ("sensitivity", "specificity", "accuracy")
    )
    independent = table if by_patient is None else effective_table(np.array(by_patient))
    one_sided = not (cells.tp + cells.fn and cells.fp + cells.tn)
    return Agreement(
        both_positive=cells.tp,
        only_test=cells.fp,
        only_comparator=cells.fn,
        both_negative=cells.tn,
        positive_agreement=positive,
        negative_agreement=negative,
        overall_agreement=overall,
        kappa=Estimate.within(float(kappa(table)), kappa_limits(independent, level, seed), level),
        settings=settings,
        notes=(Message("agreement.one_result"),) if one_sided else (),
        lang=settings.lang,
    )
