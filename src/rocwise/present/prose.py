"""Sentences as running text."""

from collections.abc import Sequence

from rocwise.text import Text, say


def paragraph(sentences: Sequence[Text], lang: str) -> str:
    """Join sentences. Chinese and Japanese put no space between them.

    Parameters
    ----------
    sentences : sequence of Text
    lang : {"en", "zh", "ja"}

    Returns
    -------
    str

    Examples
    --------
    >>> paragraph(["We counted.", "We divided."], "en")
    'We counted. We divided.'
    """
    return (" " if lang == "en" else "").join(say(sentence, lang) for sentence in sentences)
