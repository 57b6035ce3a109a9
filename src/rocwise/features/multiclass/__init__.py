"""Three or more classes: predicted probabilities, several labels, or ordered stages."""
