"""The mathematics, on NumPy and scipy.special alone. Input is taken to be valid."""
