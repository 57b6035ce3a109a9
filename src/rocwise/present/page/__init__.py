"""The report: one HTML file that holds its own figures, styles and script."""

from rocwise.present.page.report import html

__all__ = ["html"]
