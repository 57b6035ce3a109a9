"""Coverage simulations and timings. Run them from the repository's root with `python -m`."""
