"""What a batch writes: the records, their shards, and the state from which it resumes."""
