cimport cython

from zhengwen.metadata.landmarks cimport Landmarks, magnitude, wording
from zhengwen.page.model cimport Block, Box

cdef int _IN_HEADING, MIN_ECHO_LENGTH, MAX_SHOWN
cdef frozenset _HEADINGS

@cython.locals(index=int)
cpdef Block h1_above_body(Landmarks marks)
@cython.locals(echoes=str, longest=int, echo_length=int)
cpdef list shown_titles(Landmarks marks, list stated)
cdef Box _heading(Block block)
cdef bint _stands_out(Block block, Landmarks marks, bint has_h1)
cdef list _readings(Block block, Box box, Landmarks marks, str stated)
cdef list _place(Block block, Box box, Landmarks marks)
cdef bint _is_above_date(Block block, Landmarks marks)
