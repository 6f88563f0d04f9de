"""The page as counts and word buckets, which methods and the selection read."""
