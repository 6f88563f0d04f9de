"""Makes labelled pages of the kinds that the corpus is short of. See docs/training.md."""
