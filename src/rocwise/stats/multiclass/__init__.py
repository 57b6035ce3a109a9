"""Means of several AUCs that share their subjects."""
