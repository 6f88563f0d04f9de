"""Apart from the package's front, so that the layers need not import that."""

__version__ = "0.2.0"
