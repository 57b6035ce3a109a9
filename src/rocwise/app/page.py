"""The one page, and the scripts and styles that it loads."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from rocwise.app import example
from rocwise.app.forms import forms
from rocwise.app.studies import MOST_MEGABYTES
from rocwise.features.glossary.glossary import explain
from rocwise.present import page as report
from rocwise.present.page.templating import LANGUAGE_TAGS
from rocwise.text import LANGUAGES, Message
from rocwise.text.messages import catalogue
from rocwise.version import __version__
from rocwise.workflows.choices import MOST_BYTES, ROW_NUMBERS

FOLDER = Path(__file__).parent
LANGUAGE_NAMES = {"en": "English", "zh": "中文", "ja": "日本語"}
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def language(asked: str | None, accepted: str) -> str:
    """Take the language that was asked for, or else the browser's first that we speak.

    Examples
    --------
    >>> language(None, "de,zh-TW;q=0.9,en;q=0.8")
    'zh'
    """
    tags = [tag.partition(";")[0].partition("-")[0].strip().lower() for tag in accepted.split(",")]
    return next((lang for lang in (asked, *tags) if lang in LANGUAGES), "en")


@cache
def html(lang: str) -> str:
    """Write the page. It holds no study: its script asks for that."""
    words = {code: entry[lang] for code, entry in catalogue("app").items()}
    words["rows_kept"] = Message("choices.rows_kept").text(lang)
    setup = forms(lang) | {
        "lang": lang,
        "words": words,
        "glossary": [vars(entry) for entry in explain(lang=lang).entries],
        "examples": example.CHOICES,
        "most_megabytes": MOST_MEGABYTES,
        "most_choices_bytes": MOST_BYTES,
        "row_numbers": ROW_NUMBERS,
    }
    environment = Environment(
        loader=FileSystemLoader(FOLDER / "templates"), autoescape=True, undefined=StrictUndefined
    )
    environment.policies["json.dumps_kwargs"] = {"sort_keys": False}
    return environment.get_template("app.html").render(
        setup=setup,
        word=lambda code, **params: Message(f"app.{code}", **params).text(lang),
        tag=LANGUAGE_TAGS[lang],
        languages=LANGUAGE_NAMES,
        version=__version__,
    )


@cache
def assets() -> dict[str, tuple[str, str]]:
    """List every file that can be asked for, by name, with its text and its media type."""
    paths = [path for path in (FOLDER / "static").iterdir() if path.suffix in _MEDIA_TYPES]
    texts = {path.name: path.read_text("utf-8") for path in paths}
    texts |= {"result.css": report.stylesheet(), "result.js": report.script()}
    return {name: (text, _MEDIA_TYPES[Path(name).suffix]) for name, text in texts.items()}
