"""Fits a model to labelled pages. Needs the `train` extra."""
