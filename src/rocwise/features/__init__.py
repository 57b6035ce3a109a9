"""One folder for each analysis: its computing, its view and its messages."""
