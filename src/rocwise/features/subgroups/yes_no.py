"""A yes/no test in several subgroups."""

from collections.abc import Mapping
from dataclasses import field
from typing import Any

from rocwise.core.defaults import CONFIDENCE_LEVEL, Rate
from rocwise.core.exporting import as_columns
from rocwise.core.result import Result, frozen, public, unique
from rocwise.core.settings import Settings
from rocwise.core.study import Sample, Study, warn_of_dropped_rows
from rocwise.core.yes_no import YesNoTest
from rocwise.features.subgroups.gaps import Gap, GroupRates, GroupResults
from rocwise.features.subgroups.grouping import Grouping


@frozen
class SubgroupResults(Result):
    """A yes/no test's accuracy in each subgroup. Inconclusive results are left out.

    Attributes
    ----------
    name, by : str
        The test, and what the study is split by.
    groups : dict of GroupRates
        Each group's `tp`, `fn`, `fp`, `tn`, `sensitivity`, `specificity`, `ppv` and `npv`.
    gaps : tuple of Gap
        For every two groups, the `difference` in sensitivity, in specificity and in PPV.
    """

    name: str
    by: str
    groups: Mapping[str, GroupRates]
    gaps: tuple[Gap, ...]
    sample: Sample = field(repr=False)
    labels: Mapping[str, str] = field(repr=False)
    level: float = field(repr=False)

    def _columns(self) -> Mapping[str, Any]:
        return as_columns([{"group": name, **vars(each)} for name, each in self.groups.items()])


@public
def subgroup_results(
    truth: Any,
    test: Any,
    *,
    by: Any,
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
    lang: str = "en",
) -> SubgroupResults:
    """Measure a yes/no test in each subgroup, with the gaps between the groups.

    Parameters
    ----------
    $truth
    test : column or str
        Each subject's result.
    $by
    $data
    $classes
    $test_labels
    $design
    $names
    $confidence_level
    $lang

    Returns
    -------
    SubgroupResults
        The rates of the `groups`, and the `gaps` between them.

    References
    ----------
    Newcombe RG (1998). Statistics in Medicine 17, 873.

    Examples
    --------
    >>> truth, test = [1, 1, 0, 1, 1, 0], [1, 1, 0, 1, 0, 0]
    >>> rw.subgroup_results(truth, test, by=list("MMMFFF")).gaps[0].difference.value
    0.5
    """
    level = Settings.of(lang, confidence_level=confidence_level).level
    study = Study.of(truth, data, positive, negative, cluster, counts, names)
    results = YesNoTest.of(study, test, "", test_positive, test_negative, inconclusive)
    return by_subgroup(study, results, by, level, lang)


def by_subgroup(
    study: Study, results: YesNoTest, by: Any, level: float, lang: str
) -> SubgroupResults:
    """Measure a test that has been read in each of a study's subgroups."""
    sample = study.select(results.present).checked(results.name).sample
    grouping = Grouping.of(study, by)
    tables = {
        name: rows.cells(results.positive) for name, rows in grouping.select(results.conclusive)
    }
    found = GroupResults.of(tables, study.patients is not None, level)
    notes = unique(study.notes, sample.notes(results.name), grouping.notes(results.present))
    warn_of_dropped_rows(notes, lang)
    return SubgroupResults(
        name=results.name,
        by=grouping.title,
        groups=found.groups,
        gaps=found.gaps,
        sample=sample,
        labels=grouping.labels,
        level=level,
        notes=notes,
        lang=lang,
    )
