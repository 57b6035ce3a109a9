"""Agreement, in words that claim nothing about who has the disease."""

from collections.abc import Iterator
from functools import partial

from rocwise.core.result import describe
from rocwise.features.agreement.agreement import Agreement
from rocwise.present.charts import ForestChart
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.text import Message, Text
from rocwise.views import methods, words
from rocwise.views.words import label


@describe.register
def _agreement(result: Agreement) -> list[Section]:
    test: Text = result.test or Message("agreement.the_test")
    comparator: Text = result.comparator or Message("agreement.the_comparator")
    title = Message("agreement.title", test=test, comparator=comparator)
    with_level = words.with_level(title, result.settings.level)
    answer = Message(
        "agreement.answer",
        test=test,
        comparator=comparator,
        positive=words.stated(result.positive_agreement, "percent"),
        negative=words.stated(result.negative_agreement, "percent"),
        kappa=words.stated(result.kappa, "index"),
    )
    shares = _shares(result)
    kappa = Message("agreement.kappa"), words.number(result.kappa, "index")
    footnote = Message("agreement.footnote")
    panels = [
        ForestChart.Panel(Message("agreement.agreement"), shares, None),
        ForestChart.Panel(kappa[0], [kappa], None),
    ]
    caption = [Message("agreement.caption", n=result.n)]
    header: list[Text] = ["", Message("agreement.estimate")]
    section = Section(
        title=title,
        answer=[answer],
        notes=result.notes,
        data=_data(result),
        tables=[
            Table(with_level, header, [*shares, kappa], [footnote]),
            _counts(result, test, comparator),
        ],
        methods=list(_methods(result)),
        charts={"forest": partial(ForestChart, with_level, caption, panels)},
        reported=["forest"],
    )
    return [section]


def _shares(result: Agreement) -> list[tuple[Text, Number]]:
    positive = result.both_positive, result.both_positive + result.only_comparator
    negative = result.both_negative, result.both_negative + result.only_test
    overall = result.both_positive + result.both_negative, result.n
    return [
        (Message("agreement.ppa"), words.number(result.positive_agreement, "percent", positive)),
        (Message("agreement.npa"), words.number(result.negative_agreement, "percent", negative)),
        (Message("agreement.opa"), words.number(result.overall_agreement, "percent", overall)),
    ]


def _counts(result: Agreement, test: Text, comparator: Text) -> Table:
    def sides(name: Text) -> list[Text]:
        return [
            Message("agreement.is_positive", name=name),
            Message("agreement.is_negative", name=name),
            Message("agreement.total"),
        ]

    a, b = result.both_positive, result.only_test
    c, d = result.only_comparator, result.both_negative
    counts = (a, b, a + b), (c, d, c + d), (a + c, b + d, result.n)
    rows: list[list[Cell]] = [
        [name, *(Number(n, "count") for n in row)]
        for name, row in zip(sides(test), counts, strict=True)
    ]
    return Table(Message("agreement.counts_title"), ["", *sides(comparator)], rows)


def _data(result: Agreement) -> Table | None:
    if (sample := result.sample) is None:
        return None
    rows: list[list[Cell]] = [
        [Message("agreement.is_positive", name=name), ", ".join(labels)]
        for name, labels in (
            (result.test, result.test_positive),
            (
                sample.truth,
                result.comparator_positive,
            ),
        )
        if labels
    ]
    used = label("rows_used", n_read=sample.n_read, n_dropped=sample.n_dropped, n=result.n)
    rows.append([label("rows"), used])
    if left_out := sample.n_left_out + result.n_inconclusive:
        rows.append([Message("agreement.left_out"), Number(left_out, "count")])
    if sample.n_patients is not None:
        rows.append([label("patients"), Number(sample.n_patients, "count")])
    return Table(label("data"), (), rows)


def _methods(result: Agreement) -> Iterator[Message]:
    yield methods.SOFTWARE
    yield Message("agreement.method_shares", level=result.settings.level)
    yield Message("agreement.method_kappa", seed=result.settings.plan.seed)
    if (sample := result.sample) is None:
        return
    if sample.n_dropped:
        yield methods.sentence("missing_some", name=result.test, n=sample.n_dropped)
    if left_out := sample.n_left_out + result.n_inconclusive:
        yield Message("agreement.method_left_out", n=left_out)
    if sample.n_patients is not None:
        yield methods.sentence("clusters", n=sample.n_patients)
        yield methods.sentence("effective_sizes")
