"""Many markers at once, ranked, with what the best can be expected to do."""
