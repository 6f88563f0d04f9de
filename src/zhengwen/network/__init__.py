"""Where a request may go and what it may carry, for the HTTP client and the browser alike."""
