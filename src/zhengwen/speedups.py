"""Whether the build compiled the hot loops. The results are the same either way."""

from zhengwen.page import walk

COMPILED = not (walk.__file__ or "").endswith(".py")
