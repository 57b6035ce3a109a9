"""The tables of a time-dependent analysis."""

from collections.abc import Sequence

from rocwise.features.survival.marker import TimedMarker
from rocwise.features.survival.pairs import TimePair
from rocwise.features.survival.reading import FollowUpSample, exactly
from rocwise.features.survival.survival_roc import SurvivalRoc
from rocwise.features.survival.view import sentences
from rocwise.present.records import Cell, Column, Listing, Number, Table
from rocwise.text import Message, Style, Text
from rocwise.views import words
from rocwise.views.words import label, term

MARKER, HARRELL = Message("survival.marker"), Message("survival.harrell")
EVENTS, AT_RISK = Message("survival.events"), Message("survival.at_risk")
COMPETING, CENSORED = Message("survival.competing"), Message("survival.censored")
HEADLINE: dict[str, Style] = {"sensitivity": "percent", "specificity": "percent"}
FURTHER: dict[str, Style] = {
    "ppv": "percent",
    "npv": "percent",
    "lr_positive": "ratio",
    "lr_negative": "ratio",
}


def data(markers: Sequence[TimedMarker]) -> Table:
    """Say who was analysed, how their follow-up ended, and each marker's direction."""
    groups = sentences.by_sample(markers)
    rows: list[list[Cell]] = [
        [sentences.named_if(len(groups) > 1, names, fact), value]
        for names, marker in groups
        for fact, value in _facts(marker.sample)
    ]
    directions = sentences.directions(markers)
    rows += [[label("direction"), each] for each in directions]
    included = [
        sentences.named_if(len(groups) > 1, names, sentence)
        for names, marker in groups
        for sentence in _included(marker.sample)
    ]
    return Table(label("data"), (), rows, prose=[*included, *directions])


def _included(sample: FollowUpSample) -> list[Text]:
    key = "survival.included_competing" if sample.competing else "survival.included"
    counted = Message(key, n=sample.n_analysed, **vars(sample))
    return [counted, *words.excluded(sample.n_read, sample.n_dropped)]


def _facts(sample: FollowUpSample) -> list[tuple[Text, Cell]]:
    key = "labels.class" if sample.n_patients is None else "labels.class_rows"
    endings = [
        (EVENTS, sample.event, sample.n_events),
        (COMPETING, sample.competing, sample.n_competing),
        (CENSORED, sample.censored, sample.n_censored),
    ]
    facts: list[tuple[Text, Cell]] = [
        (name, Message(key, truth=sample.truth, labels=labels, n=n))
        for name, labels, n in endings
        if labels
    ]
    used = label("rows_used", n_read=sample.n_read, n_dropped=sample.n_dropped, n=sample.n_analysed)
    facts.append((label("rows"), used))
    if sample.n_patients is not None:
        facts.append((label("patients"), Number(sample.n_patients, "count")))
    return facts


def aucs(markers: Sequence[TimedMarker]) -> Table:
    """Give each marker's AUC at each time, with the numbers that it rests on."""
    rows: list[list[Cell]] = [
        [
            marker.name,
            _time(time),
            Number(marker.standing(time).n_events, "count"),
            Number(marker.standing(time).n_at_risk, "count"),
            words.number(auc, "index"),
        ]
        for marker in markers
        for time, auc in marker.auc.items()
    ]
    sample, level = markers[0].sample, markers[0].settings.level
    title = words.with_level(Message("survival.auc_title"), level)
    header: list[Text] = [MARKER, sample.time, EVENTS, AT_RISK, term("auc")]
    return Table(title, header, rows, [sentences.definition(sample)], group_columns=1)


def concordances(markers: Sequence[TimedMarker]) -> Table:
    """Give each marker's Harrell's and Uno's C."""
    rows: list[list[Cell]] = [
        [each.name, *(words.number(c, "index") for c in (each.concordance, each.uno_concordance))]
        for each in markers
    ]
    first = markers[0]
    uno = Message("survival.uno", when=sentences.when(first.sample, max(first.auc)))
    title = words.with_level(Message("survival.concordance_title"), first.settings.level)
    return Table(title, [MARKER, HARRELL, uno], rows)


def differences(found: SurvivalRoc) -> list[Table]:
    """Compare every two markers at each time and by Harrell's C, if there are several."""
    if not found.pairs:
        return []
    sample, adjusted = next(iter(found.markers.values())).sample, len(found.markers) > 2

    def row(pair: TimePair) -> list[Cell]:
        measure = HARRELL
        if pair.time is not None:
            measure = Message("survival.auc_when", when=sentences.when(sample, pair.time))
        p_values = [pair.p_value, pair.p_holm] if adjusted else [pair.p_value]
        name = label("minus", first=pair.first, second=pair.second)
        return [
            name,
            measure,
            words.number(pair.difference, "index"),
            *(Number(p, "p") for p in p_values),
        ]

    rows = [
        row(pair)
        for two in found.rivals
        for pair in (*found.pairs, *found.concordance_pairs)
        if (pair.first, pair.second) == two.names
    ]
    header: list[Text] = ["", Message("survival.measure"), label("difference"), "P"]
    if adjusted:
        header.append(Message("compare.holm"))
    title = words.with_level(Message("survival.differences_title"), found.settings.level)
    return [Table(title, header, rows, detail=len(found.markers) > 3, group_columns=1)]


def cutoffs(markers: Sequence[TimedMarker]) -> Table:
    """Give the sensitivity and specificity at each cutoff."""
    first = markers[0]
    rows = [[each.name, *row] for each in markers for row in _cutoff_rows(each, HEADLINE)]
    title = words.with_level(Message("survival.cutoffs_title"), first.settings.level)
    header = [MARKER, *_cutoff_header(first, HEADLINE)]
    return Table(title, header, rows, _provenance(markers), group_columns=1)


def predictive(marker: TimedMarker) -> Table:
    """Give the predictive values and likelihood ratios at a marker's cutoffs."""
    footnotes = [*_provenance([marker]), Message("survival.footnote_predictive")]
    title = words.with_level(Message("survival.predictive_title"), marker.settings.level)
    return Table(title, _cutoff_header(marker, FURTHER), _cutoff_rows(marker, FURTHER), footnotes)


def _provenance(markers: Sequence[TimedMarker]) -> list[Text]:
    rules = {each.name for marker in markers for each in marker.asked}
    footnotes: list[Text] = []
    if rules - {"preset"}:
        footnotes.append(Message("cutoffs.footnote_chosen_adjusted"))
    if "preset" in rules:
        footnotes.append(Message("cutoffs.footnote_preset_score"))
    return footnotes


def _cutoff_header(marker: TimedMarker, measures: dict[str, Style]) -> list[Text]:
    return [marker.sample.time, Message("cutoffs.rule"), term("cutoff"), *map(term, measures)]


def _cutoff_rows(marker: TimedMarker, measures: dict[str, Style]) -> list[list[Cell]]:
    return [
        [
            _time(time),
            asked.label,
            Number(point.cutoff, "score", shown=point.criterion),
            *(words.number(getattr(point, name), style) for name, style in measures.items()),
        ]
        for time, points in marker.points.items()
        for asked, point in zip(marker.asked, points, strict=True)
    ]


def follow_up(markers: Sequence[TimedMarker]) -> Table:
    """Count what had become of the subjects by each time."""
    rows: list[list[Cell]] = [
        [" & ".join(names), _time(time), *(Number(n, "count") for n in marker.standing(time))]
        for names, marker in sentences.by_sample(markers)
        for time in marker.auc
    ]
    header: list[Text] = [MARKER, markers[0].sample.time, EVENTS, AT_RISK, COMPETING, CENSORED]
    return Table(Message("survival.follow_up_title"), header, rows, detail=True, group_columns=1)


def over_time(marker: TimedMarker) -> Listing:
    """List the points of the AUC's curve over time, for a workbook."""

    def columns() -> list[Column]:
        time, value, low, high = marker.auc_over_time
        return [
            Column(marker.sample.time, time, "score"),
            Column(term("auc"), value, "index"),
            Column(label("lower_limit", name=term("auc")), low, "index"),
            Column(label("upper_limit", name=term("auc")), high, "index"),
        ]

    return Listing(words.pair(marker.name, Message("survival.over_time_title")), columns)


def _time(time: float) -> Number:
    return Number(time, "score", shown=exactly(time))
