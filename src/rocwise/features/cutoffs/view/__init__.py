"""How markers and their cutoffs are shown: a summary, and then each marker's details."""

from rocwise.core.result import describe
from rocwise.features.cutoffs.cutoffs import Cutoffs
from rocwise.features.cutoffs.overview import Overview
from rocwise.features.cutoffs.point import CurvePoint
from rocwise.features.cutoffs.validation import Validation
from rocwise.features.cutoffs.view import charts, details, sentences, summary, tables
from rocwise.features.tables.view.framing import Framing, frame
from rocwise.present.records import Section
from rocwise.text import Message, Text
from rocwise.views import curves, words

MOST_DETAILED = 5


@describe.register
def _overview(overview: Overview) -> list[Section]:
    sections = [summary.section(overview)]
    with_roc = len(overview.markers) > 1 or bool(overview.validations)
    leading = overview.leading(MOST_DETAILED)
    for marker in overview.markers:
        own = [details.section(cohort, with_roc=with_roc) for cohort in overview.cohorts(marker)]
        sections += own if marker in leading else map(details.figures_on_request, own)
    return sections


@describe.register
def _one_marker(marker: Cutoffs | Validation) -> list[Section]:
    return _overview(Overview.of([marker]))


@frame.register
def _on_curve(point: CurvePoint) -> Framing:
    caption: list[Text] = [sentences.caption(point), *sentences.chosen_caption([point])]
    return Framing(
        answer=sentences.answer(point),
        methods=sentences.of_marker([point]),
        columns={Message("tables.estimate_column"): point},
        name=sentences.name(point),
        data=curves.data_table(point.curve),
        caption=[*caption, *words.caption(point.sample)],
        footnotes=[*sentences.provenance([point]), *sentences.what_is_corrected([point])],
        chosen_cutoff=tables.cutoff_interval_cell(point) if point.cutoff_interval else None,
        charts=charts.of(point.curve, [point]),
    )
