"""What is said of a time-dependent analysis: in the answer, in captions and in the methods."""

from collections.abc import Iterator, Sequence

from rocwise.features.cutoffs.asking import ByRule
from rocwise.features.survival.marker import TimedMarker
from rocwise.features.survival.reading import FollowUpSample, exactly
from rocwise.features.survival.survival_roc import SurvivalRoc
from rocwise.text import Message, Text
from rocwise.views import methods, words


def when(sample: FollowUpSample, time: float) -> Message:
    """Write "months = 12": the column's name is all that is known of its unit."""
    return Message("survival.when", column=sample.time, time=exactly(time))


def answer(marker: TimedMarker) -> Message:
    """State a marker's AUC at each time."""
    aucs = [
        Message("survival.auc_at", auc=words.stated(auc, "index"), when=when(marker.sample, time))
        for time, auc in marker.auc.items()
    ]
    return Message("survival.answer", name=marker.name, aucs=aucs)


def directions(markers: Sequence[TimedMarker]) -> list[Text]:
    """Say which end of each marker points to the event."""
    said: list[Text] = []
    for way, key in (("higher", "survival.higher"), ("lower", "survival.lower")):
        if names := [marker.name for marker in markers if marker.scale.direction == way]:
            said.append(Message(key, names=names))
    return said


def definition(sample: FollowUpSample) -> Message:
    """Say who is a case and who a control, since programs differ."""
    return Message("survival.definition_competing" if sample.competing else "survival.definition")


def by_sample(markers: Sequence[TimedMarker]) -> list[tuple[list[str], TimedMarker]]:
    """Group the names of markers that were analysed on the same rows, with one of each group."""
    groups: dict[bytes, list[TimedMarker]] = {}
    for marker in markers:
        groups.setdefault(marker.ranking.cohort.used.tobytes(), []).append(marker)
    return [([marker.name for marker in group], group[0]) for group in groups.values()]


def named_if(needed: bool, names: Sequence[str], text: Text) -> Text:
    """Put the markers' names before a text, where it is not true of them all."""
    return words.pair(" & ".join(names), text) if needed else text


def caption(markers: Sequence[TimedMarker]) -> list[Text]:
    """Say under a figure what it would otherwise lose when it travels alone."""
    groups, said = by_sample(markers), []
    for names, marker in groups:
        sample = marker.sample
        counted = Message("survival.caption", n=sample.n_analysed, **vars(sample))
        said.append(named_if(len(groups) > 1, names, counted))
        if sample.n_dropped:
            said.append(words.label("caption_dropped", n=sample.n_dropped))
    lower = directions([marker for marker in markers if marker.scale.direction == "lower"])
    return [*said, *lower, definition(markers[0].sample)]


def methods_of(found: SurvivalRoc) -> Iterator[Message]:
    """Describe the whole analysis."""
    markers, level = list(found.markers.values()), found.settings.level
    sample = markers[0].sample
    yield methods.SOFTWARE
    yield Message("survival.method_event", **vars(sample))
    if sample.censored:
        yield Message("survival.method_censored", **vars(sample))
    for marker in markers:
        yield from _of_marker(marker)
    yield Message("survival.method_curve")
    if sample.competing:
        yield Message("survival.method_competing", **vars(sample))
    yield Message("survival.method_concordance", when=when(sample, found.times[-1]))
    yield Message("survival.method_intervals", level=level)
    estimates = [e for m in markers for e in (*m.auc.values(), m.concordance, m.uno_concordance)]
    if any(estimate.method == "newcombe_score" for estimate in estimates):
        yield methods.sentence("auc_newcombe_score", level=level)
    if sample.n_patients is not None:
        yield Message("survival.method_clusters", n=sample.n_patients)
    if found.pairs:
        yield Message("survival.method_pairs")
    if len(markers) > 2:
        yield Message("compare.method_holm")
    yield from _of_cutoffs(found)


def _of_marker(marker: TimedMarker) -> Iterator[Message]:
    if marker.sample.n_dropped:
        yield methods.sentence("missing_some", name=marker.name, n=marker.sample.n_dropped)
    else:
        yield methods.sentence("missing_none", name=marker.name)
    yield from methods.of_scale(marker.scale, marker.name)


def _of_cutoffs(found: SurvivalRoc) -> Iterator[Message]:
    markers = found.markers.values()
    rules = [each for marker in markers for each in marker.asked if isinstance(each, ByRule)]
    if rules:
        goals = [Message(f"cutoffs.method_rule_{each.name}", **each.label.params) for each in rules]
        plan = found.settings.plan
        yield Message("cutoffs.method_chosen", rules=list(dict.fromkeys(goals)))
        yield Message("survival.method_chosen", n=plan.n_resamples, seed=plan.seed)
    for marker in markers:
        for point in marker.points[found.times[0]]:
            if point.rule == "preset":
                yield Message("cutoffs.method_preset", name=marker.name, criterion=point.criterion)
                yield Message("survival.method_preset")
