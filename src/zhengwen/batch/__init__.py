"""Many pages at once. docs/batch.md describes the inputs, the output and how a job resumes.

A job goes: inputs → pieces (`sources`) → tasks in worker processes (`running`) → a journal and
shards (`output`). Imports run the other way: `running` knows `output`, and both know `sources`.
"""
