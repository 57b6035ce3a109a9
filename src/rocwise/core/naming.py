"""An argument that takes one column, or several with their names."""

from collections.abc import Mapping
from typing import Any

from rocwise.core.marker import named


def one_or_more(references: Any, role: str, data: Any) -> list[tuple[str, Any]]:
    """Pair each column with the name it is given, which is empty where it keeps its own.

    A list of strings holds names only if there is `data` to find them in; otherwise it is a column.
    """
    if hasattr(references, "columns") and hasattr(references, "__getitem__"):
        names = getattr(references, "column_names", references.columns)
        references = {name: references[name] for name in names}
    if isinstance(references, Mapping):
        if len(references) == 1:
            return [(str(name), each) for name, each in references.items()]
        return named(references, role)
    listed = data is not None and isinstance(references, list | tuple)
    if listed and references and all(isinstance(each, str) for each in references):
        return [("", each) for each in references]
    return [("", references)]
