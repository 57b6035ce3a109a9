"""What several sections have in common is shown once."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, Generic, TypeVar

from rocwise.present.records import Cell, Number, Section, Table
from rocwise.record import record
from rocwise.text import Message, Text, say

Item = TypeVar("Item", bound=Text | Table)


@record
class Shared(Generic[Item]):
    """A note, a sentence or a table, and the sections that have it."""

    item: Item
    first: int  # the first section that has it
    about: Sequence[Text]  # the titles of the sections that have it; none if they all do


def notes(sections: Sequence[Section]) -> list[Shared[Text]]:
    """Each distinct note, in order."""
    return _distinct(sections, lambda section: section.notes)


def merged(said: Sequence[Text]) -> list[Text]:
    """Say once, after all their names, the notes that differ only in the name they start with."""
    alike: dict[tuple[bool, str], list[Any]] = {}
    for note in said:
        wording = say(note, "en")
        name = note.params.get("name") if isinstance(note, Message) else None
        named = isinstance(name, Text) and wording.startswith(f"{name}: ")
        alike.setdefault((named, wording.removeprefix(f"{name}: ")), []).append(note)
    return [_of_all(notes) if named else notes[0] for (named, _), notes in alike.items()]


def _of_all(notes: Sequence[Message]) -> Message:
    names = [note.params["name"] for note in notes]
    return Message(notes[0].key, **{**notes[0].params, "name": names})


def unless_said(facts: Table, earlier: Table) -> Table | None:
    """Of facts that all but repeat earlier ones, keep only the one that is new, if any."""
    known = {tuple(map(_wording, row)) for row in earlier.rows}
    new = [row for row in facts.rows if tuple(map(_wording, row)) not in known]
    if not new:
        return None
    said = set(map(_wording, earlier.prose))
    prose = [sentence for sentence in facts.prose if _wording(sentence) not in said]
    return replace(facts, rows=new, prose=prose) if len(new) == 1 else facts


def data(sections: Sequence[Section]) -> list[Shared[Table]]:
    """A comparison's data facts repeat those of each marker, and so stand for them."""
    tables = [section.data for section in sections if section.data]

    def fullest(facts: Table) -> Table:
        covering = (other for other in tables if _covers(other, facts))
        return max(covering, key=lambda other: len(_facts(other)))

    return _distinct(sections, lambda section: [fullest(section.data)] if section.data else [])


def methods(sections: Sequence[Section]) -> list[Text]:
    """Merge the paragraphs, keeping each one's order. Sentences on one topic stand together."""
    topics: list[str] = []
    for section in sorted(sections, key=lambda section: -len({*map(_topic, section.methods)})):
        place = len(topics)
        for topic in reversed(dict.fromkeys(map(_topic, section.methods))):
            if topic in topics:
                place = topics.index(topic)
            else:
                topics.insert(place, topic)
    sentences = [shared.item for shared in _distinct(sections, lambda section: section.methods)]
    return _joined(sorted(sentences, key=lambda sentence: topics.index(_topic(sentence))))


def groups(table: Table) -> list[list[Sequence[Cell]]]:
    """Gather neighbouring rows that read alike in the table's `group_columns`."""
    gathered = groupby(table.rows, lambda row: [*map(_wording, row[: table.group_columns])])
    return [list(rows) for _, rows in gathered]


def _joined(sentences: Sequence[Text]) -> list[Text]:
    """Say once, of all their names, what is said alike of several markers."""
    said: list[Text] = []
    names: dict[str, list[Text]] = {}
    for sentence in sentences:
        if not isinstance(sentence, Message) or sentence.params.keys() != {"name"}:
            said.append(sentence)
        elif sentence.key in names:
            names[sentence.key].append(sentence.params["name"])
        else:
            names[sentence.key] = [sentence.params["name"]]
            said.append(Message(sentence.key, name=names[sentence.key]))
    return said


def _topic(sentence: Text) -> str:
    """`direction_higher` and `direction_lower` have one topic."""
    return sentence.key.partition("_")[0] if isinstance(sentence, Message) else sentence


def titled(about: Sequence[Text], title: Text) -> Text:
    """Put a title after those of the sections that it is about, if there are any."""
    return Message("page.about", titles=about, text=title) if about else title


def _covers(whole: Table, part: Table) -> bool:
    """Whether `whole` has every fact of `part`, and no other kind of fact."""
    more, fewer = _facts(whole), _facts(part)
    return fewer <= more and {row[0] for row in more} == {row[0] for row in fewer}


def _facts(table: Table) -> set[tuple[Hashable, Hashable]]:
    """List each name with its value. What is said of several markers is a fact about each."""
    facts = set()
    for name, value in table.rows:
        each: Sequence[Cell] = [value]
        if isinstance(value, Message) and isinstance(value.params.get("name"), list):
            each = [Message(value.key, name=marker) for marker in value.params["name"]]
        facts |= {(_wording(name), _wording(one)) for one in each}
    return facts


def _distinct(
    sections: Sequence[Section], items_of: Callable[[Section], Iterable[Item]]
) -> list[Shared[Item]]:
    found: dict[Hashable, tuple[Item, set[int]]] = {}
    for index, section in enumerate(sections):
        for item in items_of(section):
            found.setdefault(_wording(item), (item, set()))[1].add(index)
    return [
        Shared(
            item,
            min(owners),
            [sections[index].title for index in sorted(owners) if len(owners) < len(sections)],
        )
        for item, owners in found.values()
    ]


def _wording(item: Cell | Table) -> Hashable:
    # Records that read alike may still compare unequal, since they can hold NaN.
    if isinstance(item, Table):
        rows = [[item.title], item.header, *item.rows, item.footnotes]
        return tuple(tuple(map(_wording, row)) for row in rows)
    return (item.head, item.interval) if isinstance(item, Number) else say(item, "en")
