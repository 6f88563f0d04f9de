"""Names of the parts of a post or an entry. Bits 52 to 62."""

IN_NAMES: dict[int, str] = {}

# Whole classes that tell one record from the next, and say nothing of what it is.
_STATES = "odd even alt first last active current on cur selected new top hot sticky clearfix cl cf"
STATES = frozenset(_STATES.split())
