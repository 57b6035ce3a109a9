"""Each command's calls to the library."""
