# cython: wraparound=False, initializedcheck=False
"""A whole page as a bag of words, from which its kind is read."""

from __future__ import annotations

from array import array

from zhengwen.outline.build import Outline
from zhengwen.outline.tokens import mix
from zhengwen.outline.units import Row

PAGE_BUCKETS = 1 << 16
LABEL_LENGTH = 40  # a row this short is a button, a label or a menu's entry
_MASK = PAGE_BUCKETS - 1
_NAME, _REPEATED_NAME, _LABEL, _REPEATED_LABEL, _TITLE, _BODY_NAME, _FACT = range(1, 8)


class PageWords:
    """The first `facts` words are few and telling: declared types, URL words and proportions."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.buckets = self.outline.tokens.buckets
        self.seen = bytearray(PAGE_BUCKETS)
        self.store = array("i", [0]) * min(3 * outline.tokens.count + 100, PAGE_BUCKETS)
        self.words = self.store
        self.count = 0
        self.measures = 0
        self.add_span(_FACT, outline.label_start, outline.label_end)
        self.add_proportions()
        self.facts = self.count
        self.add_names_and_labels()

    def add_proportions(self) -> None:
        outline = self.outline
        root, opener = outline.nodes[0], outline.rows[outline.opener]
        typical = opener
        years = linked_headings = prose_rows = 0
        for row in outline.rows:
            years += row.has_year and row.length < 2 * LABEL_LENGTH
            linked_headings += row.link_length == row.length and row.length > LABEL_LENGTH
            prose_rows += row.prose > 0
            if row.shape.prose > typical.shape.prose:
                typical = row
        self.add_size(root.prose / 200)
        self.add_size(root.media)
        self.add_size(years)
        self.add_size(linked_headings)
        self.add_size(root.prose / (prose_rows + 1) / 20)
        self.add_measure(int(6 * root.link_length / root.length))
        self.add_measure(int(3 * outline.headline_match))
        self.add_measure(opener.shape is typical.shape)
        self.add_template(opener)
        self.add_template(typical)

    def add_template(self, row: Row) -> None:
        """Whether rows like this one make one text, or many posts or cards."""
        root, item = self.outline.nodes[0], row.node.item
        self.add_measure(int(6 * row.shape.prose / (root.prose + 1)))
        self.add_size(row.shape.parents)
        self.add_size(row.shape.count / row.shape.parents)
        self.add_size(item.group.count)
        self.add_measure(int(4 * item.group.longest / (item.group.length + 1)))
        self.add_measure(min(3, int(2 * item.group.years / item.group.count)))
        self.add_measure(row.holder.tag)
        node = row.holder
        for _ in range(3):
            self.add_span(_BODY_NAME, node.token_start, min(node.token_end, node.token_start + 3))
            node = node.parent

    def add_names_and_labels(self) -> None:
        for node in self.outline.nodes:
            if node.ordinal == 0 or node.ordinal == 2:
                family = _REPEATED_NAME if node.ordinal else _NAME
                self.add_span(family, node.token_start, node.token_end)
        for row in self.outline.rows:
            if row.length <= LABEL_LENGTH and (row.ordinal > 1 or not row.link_length):
                family = _REPEATED_LABEL if row.earlier_copies else _LABEL
                self.add_span(family, row.token_start, row.token_end)
        self.add_span(_TITLE, 0, self.outline.title_end)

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
            self.add(family, self.buckets[position])

    def add(self, family: int, value: int) -> None:
        word = mix(mix(5, family), value)
        word = (word ^ (word >> 15)) & _MASK
        if not self.seen[word] and self.count < len(self.words):
            self.seen[word] = 1
            self.words[self.count] = word
            self.count += 1
