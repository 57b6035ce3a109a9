"""Write references.md from the catalogue that reports cite."""

from pathlib import Path
from urllib.parse import quote

from rocwise.text.messages import catalogue

PAGE = Path(__file__).with_name("references.md")
INTRODUCTION = """# References

These are the published sources of rocwise's methods. The methods paragraph of a report, a workbook
or a Word document cites those that the analysis used. Each was checked against public reference
lists, not against the paper itself. "Subject" describes the paper and is not its title, so take the
title from the DOI if your journal asks for one.

| Authors | Year | Subject | Published in |
|---|---|---|---|
"""


def row(entry):
    place = f"{entry['journal']} {entry['volume']}:{entry['page']}"
    if "doi" in entry:
        place = f"[{place}](https://doi.org/{quote(entry['doi'])})"
    return f"| {entry['authors']} | {entry['year']} | {entry['subject']} | {place} |\n"


def references():
    entries = catalogue("references")
    return INTRODUCTION + "".join(row(entries[source]) for source in sorted(entries))


if __name__ == "__main__":
    PAGE.write_text(references(), encoding="utf-8")
