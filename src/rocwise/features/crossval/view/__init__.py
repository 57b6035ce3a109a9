"""Cross-validation as sentences, tables and charts. Each module registers its own results."""

from rocwise.features.crossval.view import (
    classes,
    comparison,
    cutoff,
    folds,
    precision,
    risks,
    subgroups,
)

__all__ = ["classes", "comparison", "cutoff", "folds", "precision", "risks", "subgroups"]
