"""Loads pages in headless Chromium. Needs the `render` extra."""
