cimport cython

from zhengwen.metadata.landmarks cimport Landmarks
from zhengwen.page.model cimport Block, Box

cdef int _MAYBE_DATE, _IN_TIME, FAR_LINE_LENGTH

@cython.final
cdef class ShownDates:
    cdef Landmarks marks
    cdef object reader, stated_days
    cdef public list found
    cdef dict _templates

    @cython.locals(block=Block, hints=int, marks=Landmarks)
    cpdef read_lines(self, lines)
    @cython.locals(block=Block, box=Box, hints=int, marks=Landmarks)
    cpdef read_far(self)
