"""Posts, comments and the entries of a list."""
