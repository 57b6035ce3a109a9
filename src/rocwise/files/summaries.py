"""The words that mark a row as a summary or a remark."""

import re

# Never a subject's value.
CERTAIN = (
    r"(?:grand total|sub-?total|totals|[合总總総小集]\s*[计計]|总和|総和|汇总|平均[值値数]|均[值数]"
    r"|中位数|中央値|标准差|標準偏差|最[大小][值値]|summe|gesamt(?:ergebnis)?|mittelwert|médiane"
    r"|écart.type|n\s*[=＝]\s*\d+)"
)
# May be a category, as in a total gastrectomy or an average risk.
LIKELY = (
    r"(?:total|sum|mean|average|avg|median|overall|平均|計|全体|moyenne|durchschnitt|totale|totaal"
    r"|promedio)"
)
# May also be a person's name or initials.
POSSIBLE = (
    r"(?:sd|s\.d\.|std|stdev|sem?|cv|var|variance|iqr|range|min|max|minimum|maximum|count|all|n"
    r"|最[大小]|(?:total|sum|mean|average)\s.+|[合总総][计計].+)"
)
# A group's own summary, as in "Cases mean" and "A 汇总", which Excel's subtotals write.
OF_A_GROUP = rf".*[^a-z](?:{CERTAIN}|{LIKELY}|ergebnis)"
PERCENTILE = re.compile(r"(?i)p(?:25|50|75)|q[123]")
REMARK = re.compile(r"(?i)[*#※†]|(?:notes?|source|注|备注|備考|说明|出典)\b|.*[:：]$")


def whole(*words: str) -> str:
    """A pattern for a cell that is one of the words, as in "Total:" or "Mean ± SD"."""
    return rf"(?i)^\s*(?:{'|'.join(words)})\s*(?:[:：]|[(（].*[)）]|(?:±|\+/-).*)?\s*$"
