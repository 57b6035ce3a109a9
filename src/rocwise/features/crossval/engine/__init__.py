"""Everything that touches scikit-learn. It is imported only when a model is given."""
