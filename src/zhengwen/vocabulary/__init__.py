"""Words that pages use, as data, and the one way in which class names are matched."""
