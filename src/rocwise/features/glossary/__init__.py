"""What each measure means, and its names in every language."""
