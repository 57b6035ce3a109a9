"""The methods paragraph, with numbered citations of the sources that its sentences name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rocwise.present import repeats
from rocwise.present.records import Section
from rocwise.text import Message, say
from rocwise.text.messages import catalogue


@dataclass(frozen=True)
class Methods:
    """The methods as a paper prints them.

    Attributes
    ----------
    sentences : sequence of str
        Each ends with the numbers of its sources, as in "... DeLong's method [1]."
    references : sequence of str
        The sources in order of first citation, each after its number.
    """

    sentences: Sequence[str]
    references: Sequence[str]


def methods(sections: Sequence[Section], lang: str) -> Methods:
    """Merge the sections' methods, and number their sources.

    Parameters
    ----------
    sections : sequence of Section
    lang : {"en", "zh", "ja"}

    Returns
    -------
    Methods

    Examples
    --------
    >>> methods([Section("CRP", methods=["We counted."])], "en")
    Methods(sentences=['We counted.'], references=[])
    """
    numbers: dict[str, int] = {}
    sentences = []
    for sentence in repeats.methods(sections):
        cited = {numbers.setdefault(source, len(numbers) + 1) for source in _sources(sentence)}
        sentences.append(_citing(say(sentence, lang), sorted(cited), lang))
    return Methods(sentences, [f"[{n}] {reference(source)}" for source, n in numbers.items()])


def reference(source: str) -> str:
    """Write one source as a reference list does.

    Parameters
    ----------
    source : str
        An entry of `references.toml`.

    Returns
    -------
    str

    Examples
    --------
    >>> reference("holm1979")
    'Holm S. Scandinavian Journal of Statistics. 1979;6:65.'
    """
    entry = catalogue("references")[source]
    authors = entry["authors"].removesuffix(".")
    place = f"{entry['journal']}. {entry['year']};{entry['volume']}:{entry['page']}"
    return f"{authors}. {place}. doi:{entry['doi']}" if "doi" in entry else f"{authors}. {place}."


def _sources(value: object) -> Iterator[str]:
    """A message cites its own sources, and those of the messages inside it."""
    if isinstance(value, Message):
        topic, _, code = value.key.partition(".")
        yield from catalogue(topic)[code].get("sources", ())
        yield from _sources(list(value.params.values()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _sources(item)


def _citing(sentence: str, numbers: Sequence[int], lang: str) -> str:
    if not numbers:
        return sentence
    words = sentence.rstrip(".。")
    space = " " if lang == "en" else ""
    return f"{words}{space}[{','.join(map(str, numbers))}]{sentence.removeprefix(words)}"
