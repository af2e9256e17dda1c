"""Experiments: a data set and settings, the run they give, and what can be said about it."""
