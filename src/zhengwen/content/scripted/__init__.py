"""Bodies that a page holds only for its scripts to show."""
