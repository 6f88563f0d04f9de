"""Gets pages, from URLs and from saved files, with their later pages and their images."""
