"""Many pages at once. docs/batch.md describes the inputs, the output and how a job resumes.

A job goes: inputs → pieces (`discovery`) → tasks (`plan`) → worker processes (`runner`,
`supervision`) → entries (`entries`) → a journal (`work`) → shards (`shards`).
"""
