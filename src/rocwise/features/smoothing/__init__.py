"""The binormal smoothed curve."""
