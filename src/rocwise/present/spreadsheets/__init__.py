"""Sections as an Excel workbook, or as one long CSV table. Numbers stay numbers."""

from rocwise.present.spreadsheets.book import workbook
from rocwise.present.spreadsheets.long import long_columns, long_csv

__all__ = ["long_columns", "long_csv", "workbook"]
