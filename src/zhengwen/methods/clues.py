# cython: wraparound=False, initializedcheck=False
"""Where the article seems to open, before anything is scored. These guesses are only features."""

from __future__ import annotations

from array import array

from zhengwen.page.context import CAPTION, HEADING, HIDDEN, LINK
from zhengwen.page.model import Box, Page
from zhengwen.page.tokens import Tokens
from zhengwen.page.wholes import Wholes
from zhengwen.vocabulary.parts import TITLE

HEAD_WORDS = 128
_SLOTS = 1 << 14
_IN_TITLE, _IN_DESCRIPTION = 1, 2


class Clues:
    """`echo` is the line most like the page's title, and `lead` that most like its description."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.wholes = Wholes(page)
        count = len(page.lines)
        self.in_title = array("d", bytes(8 * count + 8))  # the share of each line's words
        self.of_title = array("d", bytes(8 * count + 8))  # the share of the title's words
        self.in_description = array("d", bytes(8 * count + 8))
        # By box: its cues and its ancestors', but for those that frame the page.
        self.outer_cues = array("q", bytes(8 * len(page.boxes)))
        self.head = Tokens()
        self.slots = bytearray(_SLOTS)
        self.title_end = self.echo = self.lead = 0
        self.opener = -1  # the first running text after the echo
        self.echo_match = self.lead_match = 0.0
        self.compare_with_head()
        self.find_echo()
        self.find_opening()
        self.hand_down_cues()

    def compare_with_head(self) -> None:
        head, buckets = self.page.head, self.page.tokens.buckets
        title = f"{head.content('og:title')[:200]} {(head.title or '')[:200]}"
        title_words = max(self.mark_words(title, _IN_TITLE), 1)
        self.title_end = self.head.count
        description = head.content("description") or head.content("og:description")
        self.mark_words(description, _IN_DESCRIPTION)
        for block in self.page.lines:
            in_title = in_description = 0
            for position in range(block.token_start, block.token_start + block.words):
                bits = self.slots[buckets[position] & (_SLOTS - 1)]
                in_title += bits & _IN_TITLE
                in_description += (bits & _IN_DESCRIPTION) >> 1
            if block.words:
                self.in_title[block.line] = in_title / block.words
                self.of_title[block.line] = min(1.0, in_title / title_words)
                self.in_description[block.line] = in_description / (block.words + 2)

    def mark_words(self, text: str, bit: int) -> int:
        """Note the text's words, and return how many different ones it has."""
        start = self.head.count
        self.head.add_text(text, HEAD_WORDS)
        fresh = 0
        for position in range(start, self.head.count):
            slot = self.head.buckets[position] & (_SLOTS - 1)
            if not self.slots[slot] & bit:
                self.slots[slot] |= bit
                fresh += 1
        return fresh

    def find_echo(self) -> None:
        """A heading, and `h1` above all, is preferred."""
        for block in self.page.lines:
            match = self.in_title[block.line] * (0.4 + 0.6 * self.of_title[block.line])
            if block.context & HEADING and block.box.tag == "h1":
                match += 0.45
            elif block.context & HEADING or (block.box.cues | block.inner.cues) & TITLE:
                match += 0.2 * self.in_title[block.line]
            if block.context & (LINK | HIDDEN):
                match *= 0.7
            if match > self.echo_match and block.length < 400:
                self.echo, self.echo_match = block.line, match

    def find_opening(self) -> None:
        for block in self.page.lines[self.echo + (self.echo_match > 0) :]:
            if not block.prose or block.context & HIDDEN:
                continue
            if self.opener < 0 and block.stops and not block.context & (HEADING | CAPTION):
                self.opener = block.line
            if self.in_description[block.line] > self.lead_match + 0.1:
                self.lead, self.lead_match = block.line, self.in_description[block.line]
        if self.opener < 0:
            self.opener = self.echo

    def hand_down_cues(self) -> None:
        root = self.page.boxes[0]
        for box in self.page.text_boxes:
            is_minor = box.prose * 2 <= root.prose or box.length * 2 <= root.length
            if is_minor or box.first_line > self.opener:
                self.outer_cues[box.index] = box.cues | self.outer_cues[box.up().index]

    def meetings(self, line: int) -> list[Box]:
        """By box: the nearest box around it that also holds the line."""
        found = [self.page.boxes[0]] * len(self.page.boxes)
        for box in self.page.text_boxes:
            is_around = box.first_line <= line < box.last_line
            found[box.index] = box if is_around else found[box.up().index]
        return found
