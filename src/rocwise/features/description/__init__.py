"""The scores of the cases and of the controls, described."""
