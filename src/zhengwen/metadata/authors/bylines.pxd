cimport cython

from zhengwen.metadata.landmarks cimport Landmarks, owner_at, parted_text
from zhengwen.page.model cimport Block, Box

cdef int _MAYBE_BY, _LINK, _LINK_OR_MENU, _NO_BYLINE, BARE_BEFORE
cdef long long _AUTHOR, _NAME, _OF_AUTHORS, _PEOPLE

@cython.final
cdef class Bylines:
    cdef Landmarks marks
    cdef public list found
    cdef bint is_article

    @cython.locals(block=Block, hints=int, text=str)
    cdef read_lines(self)
    @cython.locals(box=Box, marks=Landmarks, is_name=bint)
    cpdef list read(self, credits)
    @cython.locals(block=Block)
    cdef bint is_author_link(self, Box box)
    @cython.locals(block=Block, index=int, first=int, last=int, marks=Landmarks)
    cdef read_bare_lines(self)
    @cython.locals(field=str, marks=Landmarks)
    cdef read_bare_line(self, Block block)
    @cython.locals(box=Box)
    cdef read_boxes(self, list[Box] boxes, str kind)
    cdef bint is_no_byline(self, Block block)
    @cython.locals(other=Block)
    cdef str dating(self, Block block)
    @cython.locals(block=Block, owner=Box, pieces=list)
    cdef str text_of(self, Box box)

@cython.locals(box=Box)
cdef list _author_boxes(list[Box] boxes)
