"""Refuses, without parsing it, a page with too many nodes or one that takes quadratic time."""

from turbohtml import TokenType, tokenize

from zhengwen.errors import LimitError
from zhengwen.page.limits import MAX_NODES, check_nodes
from zhengwen.page.markup import words
from zhengwen.page.text import count_of

MAX_DEPTH = 500  # just under the depth from which the parser stops nesting
MAX_DEEP_ELEMENTS = 10_000

_END_TAG = TokenType.END_TAG
_EMPTY = words("area base br col embed hr img input link meta param source track wbr")
# Pages leave these open, and the parser closes them. Their table or list counts for them.
_LEVELS = dict.fromkeys(words("a p li dt dd td th tr tbody thead tfoot option rt rp"), 0)
_LEVELS |= {"table": 4, "ul": 2, "ol": 2, "dl": 2}


def check_shape(markup: str) -> None:
    if len(markup) < 7 * MAX_DEEP_ELEMENTS or count_of("<", markup) < 2 * MAX_DEEP_ELEMENTS:
        return
    stack: list[str] = []
    opened: dict[str, int] = {}
    depth = deep = nodes = 0
    after_end = False
    for token in tokenize(markup, capture_attributes=False):
        is_end = token.type == _END_TAG
        if not is_end and (nodes := nodes + 1) > MAX_NODES:
            check_nodes(nodes)
        if (tag := token.tag) is None or tag in _EMPTY:
            continue
        if is_end:
            left = opened.get(tag, 0) - 1
            while left >= 0 and opened[tag] > left:
                opened[stack[-1]] -= 1
                depth -= _LEVELS.get(stack.pop(), 1)
        elif not token.self_closing:
            deep += after_end and depth >= MAX_DEPTH
            stack.append(tag)
            opened[tag] = opened.get(tag, 0) + 1
            depth += _LEVELS.get(tag, 1)
        after_end = is_end
        if deep > MAX_DEEP_ELEMENTS:
            raise LimitError(
                f"the page has more than the limit of {MAX_DEEP_ELEMENTS:,} closed elements "
                f"below a depth of {MAX_DEPTH}"
            )
