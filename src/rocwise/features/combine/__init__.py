"""Markers combined in a logistic model, and yes/no tests combined in series or in parallel."""
