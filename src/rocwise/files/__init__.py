"""A study file, as people really save it, to typed columns."""

from rocwise.files.kinds import ColumnSurvey
from rocwise.files.reading import read
from rocwise.files.roles import Roles
from rocwise.files.survey import Preview, Survey
from rocwise.files.table import Table

__all__ = ["ColumnSurvey", "Preview", "Roles", "Survey", "Table", "read"]
