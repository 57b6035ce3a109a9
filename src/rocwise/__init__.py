"""How good a diagnostic test is, which cutoff to use, and how sure one can be."""
