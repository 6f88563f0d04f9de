cimport cython

from zhengwen.metadata.scanner cimport Scanner
from zhengwen.page.model cimport Block, Box

cdef Scanner _WORDS
cdef long long _COMMENT, _REPLY, _RELATED, _LISTING, _SIDEBAR, _RANKED
cdef int _BESIDE, _HEADING, _TEXT, SMALL_BOX, MAX_BOXES, EDGE_LENGTH
cdef int BEFORE_HEADLINE, AFTER_HEADLINE, BEFORE_BODY_START, AFTER_BODY_START
cdef int BEFORE_BODY_END, AFTER_BODY_END, PARAGRAPH_LENGTH, SECTION_LENGTH, MAX_TAIL

@cython.final
cdef class Landmarks:
    cdef public list[Block] blocks
    cdef public list[Box] boxes
    cdef public list kept
    cdef public list[tuple[Block, int]] lines
    cdef public bint has_body
    cdef public int start, end, anchor
    cdef public object headline, page
    cdef readonly Box article
    cdef dict _around
    cdef list _spans

    @cython.locals(first=int, last=int, done=int)
    cpdef _set_headline(self, headline)
    @cython.locals(first=int, last=int, low=int, index=int)
    cpdef list[Box] small_boxes(self, int stop)
    cpdef str zone(self, int index)
    @cython.locals(near=cython.longlong, far=cython.longlong, bits=cython.longlong, first=int,
                   last=int)
    cpdef tuple around(self, Box box)
    @cython.locals(far=cython.longlong, own_context=int)
    cpdef bint is_foreign(self, Box box)
    @cython.locals(near=cython.longlong, far=cython.longlong)
    cpdef list place_features(self, Box box, int index)
    cdef bint _is_past_article(self, int index)

cdef bint _is_comment_after(Box box, int index)
@cython.locals(length=Py_ssize_t)
cpdef int wording(Block block)
cpdef int magnitude(int count)
@cython.locals(piece=str)
cpdef Box owner_at(Block block, int offset)
cpdef str parted_text(Block block)
