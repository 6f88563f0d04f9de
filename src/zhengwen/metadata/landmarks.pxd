cimport cython

from zhengwen.page.model cimport Block, Box

cdef int _AUTHOR_CUES, _DATE_CUES, _NAME, _USER, _MENUS, SMALL_BOX, MAX_BOXES
cdef int BEFORE_HEADLINE, AFTER_HEADLINE, BEFORE_BODY_START, AFTER_BODY_START
cdef int BEFORE_BODY_END, AFTER_BODY_END
cdef frozenset _DATE_TAGS, _TITLED_TAGS

@cython.final
cdef class Landmarks:
    cdef public list blocks, boxes, kept, lines, date_boxes, author_boxes, links
    cdef public bint has_body
    cdef public int start, end, anchor
    cdef public object headline
    cdef Box _article
    cdef dict _around

    @cython.locals(block=Block, box=Box, low=int, high=int, middle=int)
    cdef _read_span(self, int first, int last)
    @cython.locals(bits=int, whose=int)
    cdef _note_box(self, Box box)
    cpdef bint is_opening(self, int index)
    cpdef str zone(self, int index)
    @cython.locals(near=int, far=int, bits=int, first=int, last=int, current=Box)
    cpdef tuple around(self, Box box)
    @cython.locals(far=int, own_context=int)
    cpdef bint is_foreign(self, Box box)
    @cython.locals(near=int, far=int)
    cpdef list place_features(self, Box box, int index)
    @cython.locals(block=Block)
    cdef bint _is_past_article(self, int index)
    @cython.locals(below=Box)
    cdef str _kinship(self, Box box)

cdef bint _holds(Box box, int index)
cpdef Box owner_at(Block block, int offset)
cpdef str parted_text(Block block)
