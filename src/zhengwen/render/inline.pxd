cimport cython

from zhengwen.page.model cimport Box, Page
from zhengwen.render.tree cimport Branch

cdef dict _MARKS
cdef int HEADING, MAX_MARKED_BLOCKS

@cython.final
cdef class InlineWriter:
    cdef Page page
    cdef dict chosen, marks
    cdef bint links
    cdef object has_typesetter

    @cython.locals(opened=tuple, marks=tuple, branch=Branch, owner=Box, shared=int)
    cpdef write(self, list pieces, Branch line)
    cdef add_text(self, Branch branch, str text)
    @cython.locals(inner=Box, marks=tuple)
    cdef tuple marks_of(self, Box box)
    cdef tuple within(self, Box box, tuple marks)

cdef tuple _with(tuple marks, str tag, str url)
