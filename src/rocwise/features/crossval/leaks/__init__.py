"""Ways in which a subject gets on both sides of a split, and the evidence for each."""
