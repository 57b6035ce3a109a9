"""Time-dependent ROC: markers against an outcome that takes time."""
