"""Names of pictures and of the boxes around them. Bits 36 to 48."""

IN_NAMES: dict[int, str] = {}
