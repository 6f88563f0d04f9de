cimport cython

from zhengwen.metadata.landmarks cimport Landmarks, magnitude, owner_at, wording
from zhengwen.page.model cimport Block, Box

cdef int _MAYBE_DATE, _IN_TIME, _TEXT, FAR_LINE_LENGTH
cdef long long _DATE_CUES
cdef frozenset _DATE_TAGS, _TITLED_TAGS

@cython.final
cdef class ShownDates:
    cdef Landmarks marks
    cdef object reader
    cdef public list found

    @cython.locals(box=Box, last=int)
    cpdef read_near(self, stop)
    @cython.locals(block=Block, hints=int, marks=Landmarks)
    cpdef read_lines(self, lines, int last)
    @cython.locals(block=Block, box=Box, hints=int, marks=Landmarks)
    cpdef read_far(self)

@cython.locals(block=Block)
cdef bint _may_hold_date(Box box, Landmarks marks)
