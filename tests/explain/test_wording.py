"""The Chinese table has every phrase that a report can show."""

import ast
import re
from pathlib import Path

import zhengwen
from zhengwen.content.roles import Role
from zhengwen.explain.report import FACTS
from zhengwen.explain.wording import chinese
from zhengwen.fetching.walls import WALLS

PACKAGE = Path(zhengwen.__file__).parent
SAID = set(re.findall(r'say\("(.+?)"\)', (PACKAGE / "explain/report.html").read_text("utf-8")))
# Reasons are the only prose among the strings of content/: a few words, the first in lower case.
REASON = re.compile(r"[a-z][a-zA-Z'-]*[,:]?(?: [a-zA-Z'-]+[,:]?){1,16}")


def nodes(*folders):
    paths = [path for folder in folders for path in (PACKAGE / folder).rglob("*.py")]
    return [node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8")))]


def strings(found):
    return {n.value for n in found if isinstance(n, ast.Constant) and isinstance(n.value, str)}


def reasons():
    found = nodes("content")
    features = strings(nodes("content/records"))  # which gives no verdict on any block
    others = (part for node in found for part in matched_against(node) for part in ast.walk(part))
    return set(filter(REASON.fullmatch, strings(found) - strings(others) - features))


def matched_against(node):
    """Word lists, selectors and what a page's text is compared with are never shown."""
    match node:
        case ast.Attribute(value=words, attr="split"):
            return [words]
        case ast.Call(func=ast.Attribute(attr="select" | "select_one"), args=selectors):
            return selectors
        case ast.Compare(comparators=texts):
            return texts
    return []


def test_every_reason_has_its_chinese():
    assert "the headline" in reasons()
    assert not reasons() - chinese().keys()


def test_the_reports_own_words_have_their_chinese():
    facts = {name.replace("_", " ") for name in FACTS}
    assert "Blocks" in SAID
    assert not {*SAID, *facts, *WALLS.values(), *map(str, Role)} - chinese().keys()


def test_the_table_has_nothing_that_is_no_longer_said():
    written = strings(nodes("content", "explain", "metadata", "methods")) | {*WALLS.values(), *SAID}
    assert not chinese().keys() - written - {text.replace("_", " ") for text in written}
