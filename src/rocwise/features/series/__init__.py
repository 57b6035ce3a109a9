"""Yes/no tests, or cutoffs, combined in series and in parallel."""
