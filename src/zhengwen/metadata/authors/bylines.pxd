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

    @cython.locals(hints=int, text=str)
    cdef read_lines(self)
    @cython.locals(is_name=bint)
    cpdef list read(self, credits)
    cdef bint is_author_link(self, Box box)
    @cython.locals(index=int, first=int, last=int)
    cdef read_bare_lines(self)
    @cython.locals(field=str)
    cdef read_bare_line(self, Block block)
    @cython.locals(box=Box)
    cdef read_boxes(self, list[Box] boxes, str kind)
    cdef bint is_no_byline(self, Block block)
    cdef str dating(self, Block block)
    @cython.locals(owner=Box)
    cdef str text_of(self, Box box)

cdef list _author_boxes(list[Box] boxes)
