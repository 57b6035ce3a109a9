"""Write glossary.md from the source of `rocwise explain`."""

from pathlib import Path

import rocwise as rw

PAGE = Path(__file__).with_name("glossary.md")
INTRODUCTION = """# Glossary

`rocwise explain TERM` gives these entries in any of the three languages. The Chinese and Japanese
are model-written. A word under two entries, such as 精度, has both meanings. Se is sensitivity and
Sp specificity; X is a score, X₁ a case's and X₀ a control's.

| Term | Meaning | Formula | Depends on prevalence | English | 中文 | 日本語 |
|---|---|---|---|---|---|---|
"""


def glossary():
    rows = (
        [entry.name, entry.meaning, entry.formula, "Yes" if entry.depends_on_prevalence else "No"]
        + [", ".join(names) for names in entry.synonyms.values()]
        for entry in rw.explain().entries
    )
    return INTRODUCTION + "".join(f"| {' | '.join(row)} |\n" for row in rows)


if __name__ == "__main__":
    PAGE.write_text(glossary(), encoding="utf-8")
