"""Writes a frozen Content out, and decides nothing."""
