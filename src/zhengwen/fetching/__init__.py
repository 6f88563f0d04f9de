"""From a URL to an article: HTTP, articles split over pages, and saved images."""
