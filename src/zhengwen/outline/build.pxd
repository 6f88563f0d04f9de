cimport cython

from zhengwen.outline.spelling cimport read_spelling
from zhengwen.outline.tokens cimport Tokens, mix
from zhengwen.outline.units cimport Group, Node, Row
from zhengwen.page.model cimport Block, Box

cdef int DATE_LINE_LENGTH, CAPTION, HEADING, HIDDEN, LINK, TITLE, TEXT_WORDS, NAME_WORDS, INLINE_BOXES
cdef int _UNKNOWN_TAG, _P, _H1, _TITLE_SLOTS, _IN_TITLE, _IN_DESCRIPTION
cdef int _TAG_MARK, _OPENING_MARK, _ENDING_MARK, _LABEL_MARK

@cython.final
cdef class Outline:
    cdef readonly list rows, nodes
    cdef readonly Tokens tokens
    cdef readonly int headline, opener, lead, title_end, label_start, label_end
    cdef readonly double headline_match, lead_match

@cython.final
cdef class _Builder:
    cdef Outline outline
    cdef object page
    cdef Tokens tokens
    cdef list node_of
    cdef dict node_groups, row_groups, shapes
    cdef unsigned char[::1] slots
    cdef int title_words

    @cython.locals(latest=dict, media=int, heading=int, block=Block, row=Row, twin=Row)
    cpdef build(self)
    @cython.locals(tokens=Tokens, start=int, position=int)
    cdef read_head(self)
    @cython.locals(start=int, fresh=int, position=int, slot=int)
    cdef int mark_words(self, str text, int bit)
    @cython.locals(node=Node, missing=list)
    cdef Node node_for(self, Box box)
    @cython.locals(tokens=Tokens, tag=int, start=int, cues=int, path=int, look=int, position=int,
                   node=Node)
    cdef Node add_node(self, Box box, Node parent)
    @cython.locals(inner=Box, node=Node, holder=Node, row=Row, group=Group, container=Node)
    cdef Row add_row(self, Block block)
    @cython.locals(tokens=Tokens, words=int, in_title=int, in_description=int, position=int, bits=int)
    cdef read_words(self, Row row, str text)
    @cython.locals(named=int, before=Box, owner=Box, was_linked=bint, is_linked=bint, position=int)
    cdef read_pieces(self, Row row, Block block, Box inner)
    @cython.locals(box=Box, node=Node)
    cdef count_media(self)
    @cython.locals(nodes=list, position=int, node=Node, parent=Node, group=Group)
    cdef sum_up(self)
    @cython.locals(outline=Outline, position=int, row=Row, match=double)
    cdef find_headline(self)
    @cython.locals(outline=Outline, position=int, row=Row)
    cdef find_opening(self)
    @cython.locals(root=Node, node=Node, parent=Node, headline=int, rows=int, is_minor=bint,
                   is_repeated=bint)
    cdef hand_down(self)

@cython.locals(group=Group)
cdef Group group_at(dict groups, path)
cdef void join(Group group, Row row) noexcept
@cython.locals(box=Box, owner=Box)
cdef Box common_box(Block block)
@cython.locals(target=str)
cdef int link_kind(Box box)
