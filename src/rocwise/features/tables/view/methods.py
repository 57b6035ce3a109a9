"""What the methods paragraph and the footnotes say of a table's intervals."""

from collections.abc import Iterator

from rocwise.features.tables.point import Point
from rocwise.text import Message, Text
from rocwise.views import methods

BAYES = Message("tables.method_bayes")


def of_intervals(point: Point) -> Iterator[Message]:
    if point.interval is None:
        yield Message("tables.method_rates_alone")
        return
    settings = point.measured.settings
    yield Message(
        f"tables.method_interval_{point.interval}",
        level=settings.level,
        seed=settings.plan.seed,
        resamples=methods.resamples(settings, _is_clustered(point)),
    )
    choice = point.measured.choice
    if point.interval == "adjusted" and choice and any(choice.unfound):
        yield Message("tables.method_fluke")
    if _holds_prevalence_fixed(point):
        yield Message("tables.method_prevalence_fixed")
    used = {estimate.method or "" for estimate in point.measured.estimates.values()}
    if point.interval != "score" and any(method.endswith("_score") for method in used):
        yield Message("tables.method_replaced")
    if _is_clustered(point) and used - {"bootstrap", "reselect"}:
        yield methods.sentence("effective_sizes")


def prevalence_footnotes(*points: Point) -> list[Text]:
    said: list[Text] = [Message("tables.footnote_prevalence", prevalence=points[0].prevalence)]
    if any(map(_holds_prevalence_fixed, points)):
        said.append(Message("tables.footnote_fixed"))
    return said


def _holds_prevalence_fixed(point: Point) -> bool:
    resampled = point.interval in ("bootstrap", "reselect")
    return resampled and point.measured.settings.plan.stratified and not _is_clustered(point)


def _is_clustered(point: Point) -> bool:
    return point.sample is not None and point.sample.n_patients is not None
