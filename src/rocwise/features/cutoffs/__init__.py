"""Cutoffs on a curve, chosen by a rule or fixed in advance."""
