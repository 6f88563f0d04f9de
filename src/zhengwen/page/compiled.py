"""Whether the build compiled the hot loops. The results are the same either way."""

from zhengwen.page import walk

COMPILED = not (walk.__file__ or "").endswith(".py")
SLOW_BUILD_NOTICE = (
    "this install has no compiled loops, so it runs over ten times slower: "
    "install a C compiler and Python's headers, then install zhengwen again"
)
