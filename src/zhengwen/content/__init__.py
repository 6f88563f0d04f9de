"""Every decision about a page, made once and then frozen."""
