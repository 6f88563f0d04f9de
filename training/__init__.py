"""Rebuilds the bundled model from a folder of labelled pages."""
