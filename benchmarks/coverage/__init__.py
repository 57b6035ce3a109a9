"""Simulations of how often each interval holds the truth, all through the public API."""
