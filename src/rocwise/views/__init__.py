"""The sentences, cells and lines that the views of several analyses share."""
