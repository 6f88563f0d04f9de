"""`python -m training`, in a clone, is `zhengwen train`."""

import sys

from zhengwen.cli import main

sys.exit(main(["train", *sys.argv[1:]]))
