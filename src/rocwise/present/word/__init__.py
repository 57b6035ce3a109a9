"""Results as a Word document, laid out as a manuscript."""

from rocwise.present.word.manuscript import document

__all__ = ["document"]
