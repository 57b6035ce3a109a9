"""Predicted probabilities, judged by their calibration and their net benefit."""
