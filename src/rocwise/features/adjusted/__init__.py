"""A curve adjusted for covariates such as age or centre."""
