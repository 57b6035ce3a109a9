"""Each command's call to the library."""
