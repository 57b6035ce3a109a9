"""A study file, as people really save it, to typed columns."""

from rocwise.files.reading import read
from rocwise.files.table import Table

__all__ = ["Table", "read"]
