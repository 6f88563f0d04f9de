# cython: wraparound=False, initializedcheck=False
"""A whole page as a bag of words, from which its kind is read."""

from __future__ import annotations

import re
from array import array

from zhengwen.methods.clues import Clues
from zhengwen.page.model import Block
from zhengwen.page.tally import NAME_WORDS
from zhengwen.page.tokens import Tokens
from zhengwen.vocabulary.lexicon import mix

PAGE_BUCKETS = 1 << 16
LABEL_LENGTH = 40  # a block this short is a button, a label or a menu's entry
_MASK = PAGE_BUCKETS - 1
_NAME, _REPEATED_NAME, _LABEL, _REPEATED_LABEL, _TITLE, _BODY_NAME, _FACT = range(1, 8)
_DECLARED_MARK = 3
_SCHEMA_TYPE = re.compile(r'"@type"\s*:\s*\[?\s*"(\w{1,40})"')
_SCHEMA_SAMPLE = 20_000
_ORIGIN = re.compile(r"^\w+://[^/]*")
MOST_DECLARATIONS = 40


class PageWords:
    """The first `facts` words are few and telling: declared types, URL words and proportions."""

    def __init__(self, clues: Clues) -> None:
        self.clues = clues
        self.page = clues.page
        self.seen = bytearray(PAGE_BUCKETS)
        self.store = array("i", [0]) * min(3 * clues.page.tokens.count + 1000, PAGE_BUCKETS)
        self.words = self.store
        self.count = 0
        self.measures = 0
        self.add_declarations()
        self.add_proportions()
        self.facts = self.count
        self.add_names_and_labels()

    def add_declarations(self) -> None:
        head = self.page.head
        declared = [_ORIGIN.sub("", self.page.url or "")[:200]]
        declared += [head.content("og:type")[:40], head.content("generator")[:40]]
        for script in head.json_ld[:MOST_DECLARATIONS]:
            declared += _SCHEMA_TYPE.findall(script, 0, _SCHEMA_SAMPLE)
        tokens = Tokens()
        for names in declared[:MOST_DECLARATIONS]:
            tokens.add_names(names, NAME_WORDS)
        for position in range(tokens.count):
            tokens.add_mark(_DECLARED_MARK, tokens.buckets[position])
            self.add(_FACT, tokens.buckets[tokens.count - 1])

    def add_proportions(self) -> None:
        clues, page = self.clues, self.page
        root, opener = page.boxes[0], page.lines[clues.opener]
        typical = opener
        years = linked_headings = prose_rows = 0
        for block in page.lines:
            years += block.has_year and block.length < 2 * LABEL_LENGTH
            linked_headings += block.link_length == block.length and block.length > LABEL_LENGTH
            prose_rows += block.prose > 0
            if block.shape.prose > typical.shape.prose:
                typical = block
        self.add_size(root.prose / 200)
        self.add_size(root.media)
        self.add_size(years)
        self.add_size(linked_headings)
        self.add_size(root.prose / (prose_rows + 1) / 20)
        self.add_measure(int(6 * root.link_length / root.length))
        self.add_measure(int(3 * clues.echo_match))
        self.add_measure(opener.shape is typical.shape)
        self.add_template(opener)
        self.add_template(typical)

    def add_template(self, block: Block) -> None:
        """Whether lines like this one make one text, or many posts or cards."""
        root, item = self.page.boxes[0], block.item
        self.add_measure(int(6 * block.shape.prose / (root.prose + 1)))
        self.add_size(block.shape.parents)
        self.add_size(block.shape.count / block.shape.parents)
        self.add_size(item.template.count)
        self.add_measure(int(4 * item.template.longest / (item.template.length + 1)))
        self.add_measure(min(3, int(2 * item.template.years / item.template.count)))
        self.add_measure(block.box.tag_number)
        box = block.box
        for _ in range(3):
            self.add_span(_BODY_NAME, box.token_start, min(box.token_end, box.token_start + 3))
            box = box.up()

    def add_names_and_labels(self) -> None:
        for box in self.page.text_boxes:
            if box.ordinal == 0 or box.ordinal == 2:
                family = _REPEATED_NAME if box.ordinal else _NAME
                self.add_span(family, box.token_start, box.token_end)
        for block in self.page.lines:
            if block.length <= LABEL_LENGTH and (block.ordinal > 1 or not block.link_length):
                family = _REPEATED_LABEL if block.earlier_copies else _LABEL
                self.add_span(family, block.token_start, block.token_end)
        for position in range(self.clues.title_end):
            self.add(_TITLE, self.clues.head.buckets[position])

    def add_size(self, size: float) -> None:
        magnitude = 0
        while size >= 1:
            size /= 2
            magnitude += 1
        self.add_measure(magnitude)

    def add_measure(self, value: int) -> None:
        self.measures += 1
        self.add(_FACT + self.measures, value)

    def add_span(self, family: int, start: int, end: int) -> None:
        for position in range(start, end):
            self.add(family, self.page.tokens.buckets[position])

    def add(self, family: int, value: int) -> None:
        word = mix(mix(5, family), value)
        word = (word ^ (word >> 15)) & _MASK
        if not self.seen[word] and self.count < len(self.words):
            self.seen[word] = 1
            self.words[self.count] = word
            self.count += 1
