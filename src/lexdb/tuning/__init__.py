"""Fit the weights of fusion to sense-tagged text."""
