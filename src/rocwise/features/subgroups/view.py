"""One marker's subgroups, set against each other."""

from dataclasses import replace
from functools import partial

from rocwise.core.result import describe
from rocwise.features.compare import view as comparisons
from rocwise.features.cutoffs import view as cutoffs
from rocwise.features.cutoffs.view import sentences, tables
from rocwise.features.subgroups.subgroups import Subgroups
from rocwise.features.tables.view.cells import HEADLINE
from rocwise.present.records import Section, Table
from rocwise.text import Message, Text
from rocwise.views import curves, methods


@describe.register
def _subgroups(groups: Subgroups) -> list[Section]:
    overall, own = groups.overall.data, [curve.data for curve in groups.curves.values()]
    title = Message("subgroups.subgroups_title", name=overall.name, by=groups.by)
    described = [*methods.of_curve(overall), *sentences.methods_of(groups.common)]
    described += [each for curve in own for each in methods.of_auc(curve)]
    described.append(Message("subgroups.method_subgroups", by=groups.by))
    used = {point.interval for point in groups.common}
    if "adjusted" in used:
        described.append(Message("subgroups.method_subgroups_adjusted"))
    if "reselect" in used:
        described.append(Message("subgroups.method_subgroups_reselect"))
    if groups.comparison is None:
        shown = cutoffs.section(own[0], own[0].notes)
        charts = dict(shown.charts)
    else:
        shown = comparisons.section(groups.comparison)
        described += comparisons.methods_of(groups.comparison)
        overlay = partial(comparisons.overlay, groups.comparison, title)
        charts = {"subgroups": overlay, "forest": shown.charts["forest"]}
    section = replace(
        shown,
        title=title,
        notes=groups.notes,
        data=curves.data_table(overall),
        tables=[*shown.tables, *(_at_common(groups, i) for i in range(len(groups.common)))],
        methods=described,
        charts=charts,
        reported=list(charts)[:2],
    )
    return [section]


def _at_common(groups: Subgroups, index: int) -> Table:
    common = groups.common[index]
    footnotes: list[Text] = sentences.provenance([common])
    if common.interval == "reselect":
        footnotes.append(Message("subgroups.method_subgroups_reselect"))
    return tables.measure_table(
        Message("subgroups.common_cutoff_title", rule=common.asked.label),
        [common, *(points[index] for points in groups.points.values())],
        HEADLINE,
        footnotes,
        names=[Message("subgroups.everyone"), *groups.points],
    )
