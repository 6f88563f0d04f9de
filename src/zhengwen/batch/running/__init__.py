"""How a batch runs: pieces are planned as tasks, and workers see each task through."""
