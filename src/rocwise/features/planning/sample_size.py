"""How many subjects a study needs."""

from typing import Literal

from rocwise.core import options
from rocwise.core.defaults import CONFIDENCE_LEVEL, Rate
from rocwise.core.result import public
from rocwise.features.planning.plan import SampleSize, for_power, for_precision
from rocwise.text import InputError


@public
def sample_size(
    *,
    auc: Rate | None = None,
    null_auc: Rate | None = None,
    second_auc: Rate | None = None,
    correlation: float | None = None,
    controls_per_case: float | None = None,
    spread_ratio: float | None = None,
    power: Rate | None = None,
    sensitivity: Rate | None = None,
    specificity: Rate | None = None,
    margin: Rate | None = None,
    prevalence: Rate | None = None,
    method: Literal["obuchowski", "buderer"] | None = None,
    confidence_level: Rate = CONFIDENCE_LEVEL,
    lang: str = "en",
) -> SampleSize:
    """Plan a study for the interval or the test that rocwise will report.

    Give the options of one goal: an `auc` against a `null_auc`; an `auc` against a `second_auc` on
    the same subjects; or a `sensitivity`, a `specificity` or both, to within a `margin`. Plans for
    AUCs assume scores that some transformation makes normal in both classes.

    Parameters
    ----------
    auc : float or str, optional
        The AUC that you expect.
    null_auc : float or str, default 0.5
        The value that its interval should leave out.
    second_auc : float or str, optional
        The AUC that you expect of a second marker on the same subjects.
    correlation : float, default 0
        The correlation of the two estimated AUCs, which is a little below that of the markers
        within each class.
    controls_per_case : float, default 1
        For a plan about AUCs. `prevalence` says the same in another way.
    spread_ratio : float, default 1
        The standard deviation of the cases' scores over the controls', on that normal scale. It
        matters where one class is much the smaller. Obuchowski's formula does not take it.
    power : float or str, default 0.8
        The chance of a significant result that is wanted.
    sensitivity, specificity : float or str, optional
        The rates that you expect at a cutoff fixed in advance.
    margin : float or str, optional
        How far either limit of their intervals may lie from them, as 0.05 or "5%".
    prevalence : float or str, optional
        The share of cases among those recruited. A `margin` needs it.
    method : {"obuchowski", "buderer"}, optional
        The textbook formula instead: Obuchowski's for AUCs, as in pROC, or Buderer's for a margin.
        They plan for Wald's intervals, which rocwise does not report by default.
    confidence_level : float or str, default 0.95
        The level of the interval. Tests are two-sided, at one minus this level.
    $lang

    Returns
    -------
    SampleSize
        With `n_cases`, `n_controls` and `n_total`.

    References
    ----------
    Wilson EB (1927). Journal of the American Statistical Association 22, 209.
    Obuchowski NA (1994). Investigative Radiology 29, 238.
    Obuchowski NA, McClish DK (1997). Statistics in Medicine 16, 1529.
    Buderer NM (1996). Academic Emergency Medicine 3, 895.

    Examples
    --------
    >>> rw.sample_size(auc=0.85).n_cases
    11
    >>> rw.sample_size(sensitivity=0.95, margin="5%", prevalence="10%").n_total
    1383
    >>> rw.sample_size(sensitivity=0.95, margin="5%", prevalence="10%", method="buderer").n_total
    730
    """
    level = options.confidence(confidence_level)
    rates = {"sensitivity": sensitivity, "specificity": specificity}
    given_rates = {name: rate for name, rate in rates.items() if rate is not None}
    if auc is None:
        unused = null_auc, second_auc, correlation, controls_per_case, spread_ratio, power
        if not given_rates or margin is None or prevalence is None or _given(*unused):
            raise InputError("planning.planning_goal")
        textbook = _textbook(method, "buderer")  # which gives no size for a rate of 0 or 1
        assumed = {k: options.rate(k, rate, ends=not textbook) for k, rate in given_rates.items()}
        assumed["margin"] = options.between("margin", options.rate("margin", margin), 1e-6, 0.5)
        share = options.rate("prevalence", prevalence)
        assumed["prevalence"] = options.between("prevalence", share, 1e-9, 1)
        return for_precision(assumed | {"confidence_level": level}, textbook, lang)
    stray = correlation if second_auc is None else null_auc
    if given_rates or _given(margin, stray) or _given(prevalence, controls_per_case) > 1:
        raise InputError("planning.planning_goal")
    if prevalence is not None:
        controls_per_case = 1 / options.rate("prevalence", prevalence) - 1
    assumed = {"auc": _area("auc", auc)}
    if second_auc is None:
        assumed["null_auc"] = _area("null_auc", 0.5 if null_auc is None else null_auc)
    else:
        assumed["second_auc"] = _area("second_auc", second_auc)
        assumed["correlation"] = options.between(
            "correlation", 0 if correlation is None else correlation, -0.99, 0.99
        )
    ratio = 1 if controls_per_case is None else controls_per_case
    assumed["controls_per_case"] = options.between("controls_per_case", ratio, 1e-6, 1e6)
    assumed["power"] = options.rate("power", 0.8 if power is None else power)
    assumed["alpha"] = round(1 - level, 15)
    textbook = _textbook(method, "obuchowski")
    if textbook and spread_ratio is not None:
        raise InputError("planning.textbook_spread", option="spread_ratio")
    if not textbook:
        spread = 1 if spread_ratio is None else spread_ratio
        assumed["spread_ratio"] = options.between("spread_ratio", spread, 0.1, 10)
    return for_power(assumed, textbook, lang)


def _given(*values: object) -> int:
    return sum(value is not None for value in values)


def _area(option: str, value: Rate) -> float:
    return options.between(option, options.rate(option, value), 0.0001, 0.9999)


def _textbook(method: str | None, name: str) -> bool:
    """Tell whether the one textbook formula that fits the goal was asked for."""
    return method is not None and bool(options.choice("method", method, (name,)))
