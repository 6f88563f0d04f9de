"""A full-text Atom feed from a list page, or from a feed of summaries."""
