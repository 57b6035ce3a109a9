"""More than two results: a grey zone, and ranges of the score."""
