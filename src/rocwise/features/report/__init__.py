"""Several results as one document."""
