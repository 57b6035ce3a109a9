"""The site: sphinx-build -W docs docs/_site"""

import re

import rocwise

project = "rocwise"
release = rocwise.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.autosummary", "sphinx.ext.napoleon"]
exclude_patterns = ["_*"]
templates_path = ["_templates"]
myst_heading_anchors = 3
highlight_language = "none"

default_role = "py:obj"
autodoc_typehints = "none"  # the docstrings give each type in words
autodoc_member_order = "bysource"
napoleon_custom_sections = [("Attributes", "params_style")]  # an entry may name several
napoleon_use_rtype = False

html_theme = "furo"
html_title = f"rocwise {release}"
html_copy_source = False
html_show_copyright = False

INDEXES = ("index", "methods", "coverage")
FIRST_LINK_OF_A_ROW = re.compile(r"^\| \[([^]]+)\]\(([\w/.-]+)\.md\)", re.MULTILINE)
CITATION = re.compile(r"[A-Z].* \(\d{4}\)\. ")


def add_navigation(app, name, source):
    """Make the sidebar from the tables of the index pages, which so stay plain Markdown."""
    if name not in INDEXES:
        return
    for section in re.split(r"^## ", source[0], flags=re.MULTILINE):
        pages = [f"{title} <{page}>\n" for title, page in FIRST_LINK_OF_A_ROW.findall(section)]
        caption = f":caption: {section.splitlines()[0]}\n" if name == "index" else ""
        if pages:
            source[0] += f"\n```{{toctree}}\n:hidden:\n{caption}\n{''.join(pages)}```\n"


def separate_citations(app, kind, name, found, options, lines):
    lines[:] = [part for line in lines for part in (["", line] if CITATION.match(line) else [line])]


def setup(app):
    app.connect("source-read", add_navigation)
    app.connect("autodoc-process-docstring", separate_citations)
