"""Markers against an outcome that takes time, and that censoring may hide."""
