"""Names of the parts of a post or an entry. Bits 52 to 62."""

IN_NAMES: dict[int, str] = {}
