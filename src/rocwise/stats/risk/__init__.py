"""Predicted risks: their calibration and their net benefit."""
