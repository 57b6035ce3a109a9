"""Cross-validated curves, from scikit-learn models or from saved scores."""
