"""What the model knows of a text block (a row) and of an element around rows (a node)."""

from __future__ import annotations


class Group:
    """The rows or nodes that share a path of tags and classes: one template's instances."""

    def __init__(self) -> None:
        self.count = 0
        self.parents = 0  # of a shape: how many containers its rows lie in
        self.latest_parent = -1
        self.years = 0
        self.length = 0.0
        self.link_length = 0.0
        self.prose = 0.0
        self.longest = 0.0
        self.wording = 0.0  # these two are sums weighted by length
        self.belief = 0.0


class Node:
    def __init__(self, parent: Node | None, tag: int, group: Group) -> None:
        # The root is its own parent, which spares every reader a check.
        self.parent: Node = parent if parent is not None else self
        self.wider: Node = self.parent  # the nearest ancestor that holds more rows
        self.depth: int = self.parent.depth + 1 if parent is not None else 0
        self.tag = tag
        self.group = group
        self.ordinal = self.group.count
        self.path = 0
        self.look = 0  # as `path`, of this element alone
        self.years = 0  # short rows with a year in them
        self.first = -1  # its rows are rows[first:last]
        self.last = 0
        self.token_start = 0
        self.token_end = 0
        self.cues = 0
        self.outer_cues = 0  # its own and its ancestors', but for those that frame the page
        self.media = 0
        self.elements = 0
        self.votes = 0.0
        self.length = 0.0
        self.link_length = 0.0
        self.prose = 0.0
        self.item: Node = self  # the nearest repeated ancestor: a post, a card or a comment
        self.meeting: Node = self  # the nearest ancestor that also holds the headline
        self.lead_meeting: Node = self  # the same for the row that the description quotes
        # What its names say: that it holds some body, and that it holds nothing else.
        self.holds = 0.0
        self.pure = 0.0
        self.least_holds = 0.0
        self.least_holds_share = 0.0
        self.most_pure = 0.0
        self.most_pure_share = 0.0
        self.wording = 0.0
        self.belief = 0.0

    def release(self) -> None:
        """Cut the links by which a node may refer to itself."""
        del self.parent, self.wider, self.item, self.meeting, self.lead_meeting


class Row:
    def __init__(self, block: int, node: Node, holder: Node, group: Group) -> None:
        self.block = block
        self.node = node  # the innermost element around all of its text
        self.holder = holder  # the nearest block-level element
        self.group = group
        self.shape = group  # the rows that look alike, wherever in the tree they are
        self.ordinal = self.group.count
        self.token_start = 0
        self.token_end = 0
        self.context = 0
        self.cues = 0
        self.inner_cues = 0  # from the names of inline elements within it
        self.length = 0.0
        self.link_length = 0.0
        self.prose = 0.0  # its length, as far as it reads like running text
        self.links = 0
        self.link_kind = 0
        self.starts_linked = False
        self.pieces = 0
        self.breaks = 0
        self.media_before = 0
        self.media_inside = 0
        self.stops = 0
        self.commas = 0
        self.colon_at = 0
        self.separators = 0
        self.digits = 0.0
        self.capitals = 0.0
        self.wide = 0.0
        self.has_year = False
        self.ends_sentence = False
        self.opening = 0
        self.ending = 0
        self.copies = 1
        self.earlier_copies = 0
        self.in_title = 0.0
        self.of_title = 0.0
        self.in_description = 0.0
        self.heading = -1  # the row of the nearest heading above
        # What its words say: against the whole page, and against the body's neighbours.
        self.wording = 0.0
        self.edge_wording = 0.0
        self.belief = 0.0
