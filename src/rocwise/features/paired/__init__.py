"""Two yes/no tests on the same subjects."""
