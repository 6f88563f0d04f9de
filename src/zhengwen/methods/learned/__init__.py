"""The trained block classifier behind `method="auto"`."""
