"""Python imports this at start when the folder is on its path. It makes marked pages misbehave."""

import os
import re
import signal
import time
from pathlib import Path

from zhengwen import pipeline

_run = pipeline.run


def run(html, *others):
    text = html if isinstance(html, str) else html.decode("utf-8", "replace")
    fault, argument = (re.findall(r"<!--fault:(\w+):(.*?)-->", text) or [("", "")])[0]
    if fault == "hang":
        re.match(r"(a+)+b", "a" * 100)  # holds the interpreter's lock, as compiled code would
    elif fault == "raise":
        raise KeyError("a bug")
    elif fault == "crash" or (fault == "crash_once" and not Path(argument).exists()):
        if argument:
            Path(argument).touch()
        os.kill(os.getpid(), signal.SIGKILL)
    elif fault == "gate":
        Path(argument, f"{os.getpid()} {os.getppid()}").touch()
        while not Path(argument, "open").exists():
            time.sleep(0.01)
    return _run(html, *others)


pipeline.run = run
