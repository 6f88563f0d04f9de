"""Killable processes, so that a page that hangs or crashes costs only itself."""
