"""Chart records as matplotlib drawings."""

from rocwise.present.figures.export import Format, render
from rocwise.present.figures.plotting import plot

__all__ = ["Format", "plot", "render"]
