cimport cython

from zhengwen.page.attributes cimport AttributeReader
from zhengwen.page.model cimport Block, Box
from zhengwen.page.tables cimport mark_navigation
from zhengwen.page.text cimport fair_length, is_blank, joins_unspaced, printable, tidy
from zhengwen.vocabulary.names cimport cues_of

cdef int CENTERED, HEADING, HIDDEN, LINK, PRE, QUOTE
cdef int CENTERING, CODE_LINE, CODE_TOOL, HIDING, KEEPS_LINES, LISTING, MATH, MAYBE_GUTTER
cdef int MAYBE_LISTING, NO_SIZE, PAGE_ANCHOR, SHOWN_AS_BLOCK, SHOWN_INLINE, UNSEEN
cdef int CODE, MEDIA, TEXT, FOOTER, NAV, NAVIGATION, HOLDS_MORE, IS_MENU, MAX_NODES
cdef int EDITOR_LINE, HOVER_CARD, MAYBE_CARD, MAYBE_MATH, MAYBE_POST, MAYBE_READING, MAYBE_TOOL
cdef int MAYBE_PICTURE, SAYS_CODE, UNSELECTABLE, LONGEST_LABEL
cdef int MAYBE_BULLET, MAYBE_FILLED
cdef long long CAPTION, CONTENT, LEAD, CODE_NAME, HOVER_NAME, POST_NAME
cdef object Element, Text
cdef dict[str, tuple[str, int, int]] TAGS
cdef int BLOCK, IS_MEDIA, SKIPPED
cdef frozenset FRAME_TAGS, LISTING_TAGS, _MENU_TAGS

cdef _first_child(element)

@cython.final
cdef class _Walker:
    cdef readonly list[Box] boxes, holders, owners
    cdef readonly list[Block] blocks
    cdef list[str] pieces
    cdef AttributeReader attributes
    cdef Block block
    cdef Box listing, empty_line, verse, short_menu, player, item
    cdef str gap, task
    cdef int breaks, menu_looks, listing_looks
    cdef bint has_pre, listing_has_code, has_marker

    cpdef run(self)
    @cython.locals(tag=str, bits=int, hints=int)
    cdef Box enter(self, element, Box parent)
    @cython.locals(hints=int, cues=cython.longlong, is_outside_code=bint, is_token=bint)
    cdef int hints_of_place(self, Box box, Box parent)
    cdef int settle_hints(self, Box box, int hints)
    cdef open_listing_around(self, Box line)
    cdef open_listing(self, Box box)
    cdef bint is_tool(self, Box box)
    cdef bint is_unread(self, Box box, int hints)
    @cython.locals(verdict=int)
    cdef bint is_long_menu(self, Box box)
    cdef bint is_gutter(self, Box box)
    cdef apply_hints(self, Box box, int hints)
    cdef open_typed_item(self, Box holder, Box bullet)
    cdef open_holder(self, Box box, int hints)
    cdef enter_in_listing(self, Box box, Box parent, int hints)
    cdef leave(self, Box box)
    cdef break_line(self, Box owner)
    cdef end_code_line(self, Box owner)
    cdef add_code(self, str raw, Box owner)
    cdef add_lines(self, str raw, Box owner)
    cdef add_stand_in(self, str text, Box owner)
    @cython.locals(end=Py_ssize_t)
    cdef add_text(self, str raw, Box owner)
    @cython.locals(before=str)
    cdef bint needs_space(self, str raw, str text)
    @cython.locals(before=str)
    cdef bint is_spaced_by_style(self, str text, Box owner)
    cdef add_media(self, Box box)
    @cython.locals(length=int)
    cdef add_piece(self, str text, Box owner, int kind)
    cdef close_block(self)
