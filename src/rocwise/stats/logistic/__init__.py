"""Logistic regression: the fit, its tests, its internal validation and the sample it needs."""

from rocwise.stats.logistic.newton import Fit, expit, fit, logit

__all__ = ["Fit", "expit", "fit", "logit"]
