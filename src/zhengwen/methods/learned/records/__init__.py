"""Finds the entries of a list and the posts of a thread: code proposes, and trained trees rank."""
