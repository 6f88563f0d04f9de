"""From bytes to a read-only page: its blocks in reading order."""
