"""From scores to the blocks that are kept, each with its role and reason."""
