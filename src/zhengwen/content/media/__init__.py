"""Chooses the pictures and players that belong to the body."""
