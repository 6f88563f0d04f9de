"""Footnotes and their marks in the body's tree."""

from __future__ import annotations

from zhengwen.content.footnotes import Mark, Note
from zhengwen.page.context import LINK
from zhengwen.page.model import Block
from zhengwen.render.inline import Piece
from zhengwen.render.tree import NOTE_ID, NOTE_LABEL, NOTE_MARK, Branch, readdressed


def open_note(root: Branch, note: Note, index: int) -> Branch:
    """A note that does not show its own label is an item with its number."""
    if note.shows_sign and index == note.first:
        branch = root.add("div")
    else:
        branch = root.resume_at(note.number, NOTE_ID).add("li")
    branch.attributes["id"] = f"{NOTE_ID}{note.number}"
    return branch


def add_stated_notes(root: Branch, marks: list[list[tuple[Mark, Note]]]) -> None:
    """Notes that stand nowhere on the page close the body."""
    for note in [note for in_block in marks for _, note in in_block if note.text]:
        open_note(root, note, -1).children.append(note.text)


def with_marks(
    block: Block, pieces: list[Piece], marks: list[tuple[Mark, Note]], note: Note | None
) -> list[Piece]:
    """The pieces, with a finished branch for each mark, and for the label of the block's `note`."""
    stretches = [(m.start, m.end, _mark(block.text[m.start : m.end], to)) for m, to in marks]
    if note is not None and note.first == block.index and note.label_length:
        label = Branch("span", [block.text[: note.label_length]], {"class": NOTE_LABEL})
        stretches = [
            (0, note.label_length, label),
            *(s for s in stretches if s[0] >= note.label_length),
        ]
    stretches.reverse()
    written: list[Piece] = []
    position = end = 0  # what is written so far, and where the piece ends
    for text, owner in pieces:
        assert isinstance(text, str)
        end += len(text)
        while stretches and stretches[-1][0] < end:
            start, stop, branch = stretches.pop()
            if start > position:
                written.append(
                    (block.text[position:start], block.box if owner.context & LINK else owner)
                )
            written.append((branch, block.box))
            position = stop
        if position < end or not text:
            written.append((block.text[position:end], owner))
            position = max(position, end)
    return written


def _mark(text: str, note: Note) -> Branch:
    link = Branch("a", [text], {"class": NOTE_MARK, "href": f"#{NOTE_ID}{note.number}"})
    return Branch("sup", [link])


def renumbered(tree: Branch, taken: set[int]) -> Branch:
    """The tree with its notes after the `taken` numbers, if any clash. Its own are then taken."""
    names = (branch.attributes.get("id") for branch in tree.descendants())
    numbers = {int(name.removeprefix(NOTE_ID)) for name in names if name}
    shift = 0 if taken.isdisjoint(numbers) else max(taken)
    taken.update(number + shift for number in numbers)
    names_now = {f"{NOTE_ID}{number}": f"{NOTE_ID}{number + shift}" for number in numbers}
    return readdressed(tree, names_now | {f"#{old}": f"#{new}" for old, new in names_now.items()})
