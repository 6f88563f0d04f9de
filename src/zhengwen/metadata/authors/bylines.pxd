cimport cython

from zhengwen.metadata.landmarks cimport Landmarks
from zhengwen.metadata.scanner cimport Scanner
from zhengwen.page.model cimport Block, Box

cdef Scanner _AUTHOR_PATHS
cdef int _MAYBE_BY, _MAYBE_REPORTER

@cython.final
cdef class Bylines:
    cdef Landmarks marks
    cdef public list found
    cdef dict known
    cdef object credit_line

    @cython.locals(block=Block, hints=int, text=str)
    cpdef read_lines(self, list lines)
    @cython.locals(block=Block, name=str)
    cpdef lines_of_declared_author(self)
    @cython.locals(block=Block, index=int, first=int, last=int, marks=Landmarks)
    cdef read_bare_lines(self)
    @cython.locals(block=Block)
    cdef read_far_credits(self)
    @cython.locals(other=Block)
    cdef str dating(self, Block block)
    @cython.locals(block=Block, owner=Box, pieces=list)
    cdef str text_of(self, Box box)

cdef bint _links_to_author(Box box)
@cython.locals(box=Box)
cdef list _author_boxes(list boxes)
