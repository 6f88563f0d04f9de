"""The people behind an article."""
