"""The public results and the functions that make them. Input is validated once, here."""
