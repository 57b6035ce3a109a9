"""Results as HTML: a report that holds everything it needs, or a fragment for another page."""

from rocwise.present.page.drawings import figure
from rocwise.present.page.report import fragment, html, script, stylesheet

__all__ = ["figure", "fragment", "html", "script", "stylesheet"]
