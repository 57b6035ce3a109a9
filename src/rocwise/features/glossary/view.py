"""A table of facts for each term."""

from rocwise.core.result import describe
from rocwise.features.glossary.glossary import Entry, Explanation
from rocwise.present.records import Section, Table
from rocwise.text import Message, Text


@describe.register
def _explanation(explanation: Explanation) -> list[Section]:
    tables = [_table(entry) for entry in explanation.entries]
    return [Section(Message("glossary.title"), notes=explanation.notes, tables=tables)]


def _table(entry: Entry) -> Table:
    facts: dict[str, Text] = {
        "meaning": Message(f"glossary.{entry.measure}"),
        "formula": entry.formula,
        "depends": Message("glossary.yes" if entry.depends_on_prevalence else "glossary.no"),
        **{lang: " = ".join(names) for lang, names in entry.synonyms.items()},
    }
    rows = [[Message(f"glossary.{name}"), value] for name, value in facts.items()]
    return Table(Message(f"terms.{entry.measure}"), (), rows)
