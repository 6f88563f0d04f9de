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

    @cython.locals(last=int)
    cpdef read_near(self, stop)
    @cython.locals(block=Block, hints=int)
    cpdef read_lines(self, lines, int last)
    @cython.locals(hints=int)
    cpdef read_far(self)

cdef bint _may_hold_date(Box box, Landmarks marks)
