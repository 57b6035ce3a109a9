"""One marker in several subgroups."""
