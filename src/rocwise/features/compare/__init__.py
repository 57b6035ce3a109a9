"""Whether markers differ, on the same subjects or in separate samples."""
