"""A report of how an article was found."""
