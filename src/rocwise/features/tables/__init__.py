"""A 2x2 table with every measure, and what prevalence does to them."""
