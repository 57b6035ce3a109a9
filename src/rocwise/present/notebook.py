"""Sections as a fragment of HTML, for a notebook to show."""

from collections.abc import Sequence

from rocwise.present.outline import outline
from rocwise.present.records import Section


def html(sections: Sequence[Section], lang: str) -> str:
    """Write the answers and tables in the notebook's own colours, with the details folded.

    Parameters
    ----------
    sections : sequence of Section
    lang : {"en", "zh", "ja"}

    Returns
    -------
    str
        HTML with no script and no figure.

    Examples
    --------
    >>> "<p>It helps.</p>" in html([Section("CRP", ["It helps."])], "en")
    True
    """
    from rocwise.present.page.templating import render

    return render("notebook.html", lang, outline=outline(sections))
