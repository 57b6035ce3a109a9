"""What a comparison found, and how, in words."""

import math
from collections.abc import Iterator

from rocwise.features.areas.view import interval_methods, range_name
from rocwise.features.compare.comparison import Comparison
from rocwise.features.compare.findings import JointTest, Pair
from rocwise.text import Message, Style, Text, format_number
from rocwise.views import methods, words
from rocwise.views.words import label, term

_PAIR_METHODS = {
    "bootstrap_normal": "compare.method_bootstrap_normal",
    "delong": "compare.method_delong",
    "delong_welch": "compare.method_delong_welch",
    "weighted": "weights.method_difference",
    "obuchowski": "compare.method_obuchowski",
}
_JOINT_METHODS = {
    "anova_type": "compare.method_joint_anova_type",
    "homogeneity": "compare.method_joint_homogeneity",
    "hotelling": "compare.method_joint_hotelling",
    "wald": "compare.method_joint_wald",
}


def compared(comparison: Comparison) -> Text:
    """Name what is compared: the AUC, a partial AUC, or one rate at a value of the other."""
    if (span := comparison.span) is None:
        return term("auc")
    if not span.is_point:
        return Message("compare.partial_over", range=range_name(span.axis, (span.low, span.high)))
    key = "compare.at_specificity" if span.axis == "specificity" else "compare.at_sensitivity"
    return Message(key, rate=span.low)


def style(comparison: Comparison) -> Style:
    """Say how the compared values are written."""
    return "percent" if comparison.span and comparison.span.is_point else "index"


def title(comparison: Comparison) -> Message:
    """Give each kind of comparison a title of its own."""
    if comparison.span is None:
        return Message("compare.comparison_title")
    return Message("compare.part_title", area=compared(comparison))


def own_title(comparison: Comparison) -> Message:
    """Name the curves' own partial areas."""
    area = comparison.partial_aucs[0]
    return words.pair(term("partial_auc"), range_name(area.axis, area.range))


def pair_name(pair: Pair) -> Text:
    """Write "first − second"."""
    return label("minus", first=pair.first, second=pair.second)


def answer(comparison: Comparison) -> Iterator[Text]:
    """Give any joint test, then the clearest difference."""
    area, n = compared(comparison), len(comparison.curves)
    if (joint := comparison.joint) and math.isnan(joint.p_value):
        yield Message("compare.answer_no_joint", n=n)
    elif joint and joint.method != "holm":
        p = words.p_value(joint.p_value)
        differ = joint.p_value < 1 - comparison.settings.level
        key = "compare.answer_joint_differ" if differ else "compare.answer_joint_alike"
        yield Message(key, area=area, n=n, test=_joint_statistic(joint), p=p)
    pair = min(comparison.pairs, key=lambda pair: pair.p_value)
    several = len(comparison.pairs) > 1
    yield Message(
        "compare.answer_clearest" if several else "compare.answer_difference",
        area=area,
        first=pair.first,
        second=pair.second,
        difference=words.stated(pair.difference, style(comparison)),
        test=_pair_statistic(pair),
        p=words.p_value(pair.p_value),
        holm=words.p_value(pair.p_holm),
        n=len(comparison.pairs),
    )
    if comparison.curve_tests:
        test = min(comparison.curve_tests, key=lambda test: test.p_value)
        yield Message(
            "compare.answer_clearest_curves" if several else "compare.answer_curves",
            first=test.first,
            second=test.second,
            statistic=test.statistic,
            p=words.p_value(test.p_holm),
        )


def _pair_statistic(pair: Pair) -> str:
    if pair.df is None:
        return f"z = {pair.statistic:.2f}"
    return f"t({format_number(pair.df, 'count')}) = {pair.statistic:.2f}"


def _joint_statistic(joint: JointTest) -> str:
    df = format_number(joint.df, "count")
    if joint.variance_df is None:
        return f"χ²({df}) = {joint.statistic:.2f}"
    name = "F" if joint.method == "anova_type" else "T²"
    return f"{name}({df}, {format_number(joint.variance_df, 'count')}) = {joint.statistic:.2f}"


def methods_of(comparison: Comparison) -> Iterator[Message]:
    """Say how each test was made."""
    curve, span = comparison.curves[0].data, comparison.span
    drawn = methods.resamples(comparison.settings, curve.is_clustered)
    few_clusters = any(each.data.cluster_df < math.inf for each in comparison.curves)
    if span and span.is_point:
        yield Message("compare.method_point", area=compared(comparison), resamples=drawn)
    elif span:
        yield Message("areas.method_partial", range=range_name(span.axis, (span.low, span.high)))
        yield from interval_methods(curve)
    for method in dict.fromkeys(pair.difference.method or "" for pair in comparison.pairs):
        key = _PAIR_METHODS.get(method, _square_and_add(comparison))
        yield Message(key, area=compared(comparison), resamples=drawn)
    if comparison.paired and not few_clusters and any(pair.df for pair in comparison.pairs):
        yield Message("compare.method_small_class")
    if comparison.paired:
        yield Message("compare.method_paired_rows")
    if (joint := comparison.joint) and joint.method != "holm" and not math.isnan(joint.p_value):
        yield Message(_JOINT_METHODS[joint.method])
    if few_clusters:
        yield Message("compare.method_few_clusters")
    if comparison.curve_tests:
        plan = comparison.settings.plan
        key = "compare.method_curves_paired" if comparison.paired else "compare.method_curves"
        yield Message(key, n=plan.n_resamples, seed=plan.seed)
    if len(comparison.pairs) > 1:
        yield Message("compare.method_holm")


def _square_and_add(comparison: Comparison) -> str:
    if not comparison.paired:
        return "compare.method_unpaired"
    return "compare.method_paired_parts" if comparison.span else "compare.method_no_variance"
