"""Run the commands in the docs, and bring the output and the figures that they show up to date.

A `text` block straight after a one-line `sh` block is that command's output. To show a part of it,
put `<!-- from: WORDS -->`, `<!-- until: WORDS -->` or both between the two blocks. An image
`images/NAME.png` is what a command on the same page writes with `-o NAME.png`.

    python docs/make_examples.py [PAGE ...]
"""

import io
import re
import shlex
import shutil
import sys
import tempfile
from contextlib import chdir, redirect_stdout
from pathlib import Path
from unittest.mock import patch

from PIL import Image

from rocwise.cli import run

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
SHOWN = re.compile(
    r"^```sh\n(?P<command>rocwise .*)\n```\n\n"
    r"(?:<!-- from: (?P<start>.*) -->\n)?(?:<!-- until: (?P<end>.*) -->\n)?\n?"
    r"```text\n(?P<output>(?:.*\n)*?)```$",
    re.MULTILINE,
)
SCREEN_DPI = 130


def printed(command):
    with patch.dict("os.environ", COLUMNS="80"), redirect_stdout(io.StringIO()) as output:
        status = run(shlex.split(command)[1:])
    if status:
        raise RuntimeError(f"Failed: {command}")
    return output.getvalue()


def excerpt(output, shown):
    output = output.replace("\N{NO-BREAK SPACE}", " ")
    for words in filter(None, (shown["start"], shown["end"])):
        if words not in output:
            raise ValueError(f"{shown['command']} no longer prints {words!r}")
    start = output.index(shown["start"]) if shown["start"] else 0
    end = output.index(shown["end"], start) if shown["end"] else len(output)
    return output[start:end].rstrip() + "\n"


def with_current_output(shown):
    before = shown.string[shown.start() : shown.start("output")]
    return before + excerpt(printed(shown["command"]), shown) + "```"


def draw_figures(text):
    for command in re.findall(r"^rocwise .*", text, re.MULTILINE):
        written = re.findall(r"-o (\S+\.png)", command)
        if names := [name for name in written if f"(images/{name})" in text]:
            printed(f"{command} --dpi {SCREEN_DPI}")
        for name in names:
            small = Image.open(name).quantize(256, Image.Quantize.MAXCOVERAGE)
            small.save(ROOT / "docs/images" / name, optimize=True)


def refresh(page):
    text = page.read_text("utf-8")
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(shutil.copytree(ROOT / "examples", Path(folder, "examples"))),
    ):
        page.write_text(SHOWN.sub(with_current_output, text), encoding="utf-8")
        draw_figures(text)


if __name__ == "__main__":
    for page in [Path(name).resolve() for name in sys.argv[1:]] or PAGES:
        refresh(page)
