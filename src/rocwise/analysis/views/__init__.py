"""What each result says and shows, as plain records for `present` to lay out."""
