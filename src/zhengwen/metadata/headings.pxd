cimport cython

from zhengwen.metadata.layout cimport Layout
from zhengwen.page.model cimport Block, Box

cdef int _IN_HEADING, MIN_ECHO_LENGTH
cdef frozenset _HEADINGS

@cython.locals(block=Block, box=Box, echoes=str, longest=int, echo_length=int, blocks=list)
cpdef list shown_titles(Layout layout, list stated)
@cython.locals(box=Box)
cdef Box _heading(Block block)
cdef bint _stands_out(Block block, Layout layout, bint has_h1)
cdef list _readings(Block block, Box box, Layout layout)
cdef list _place(Block block, Box box, Layout layout)
@cython.locals(below=Block)
cdef bint _is_above_date(Block block, Layout layout)
