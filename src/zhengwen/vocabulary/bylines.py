"""Names of dates, authors and titles. Bits 17 to 35."""

IN_NAMES: dict[int, str] = {}
