"""How many subjects a study needs."""
