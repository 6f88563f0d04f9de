cimport cython

from zhengwen.methods.learned.records.candidates cimport tells_time
from zhengwen.page.model cimport Block, Box

cdef int LONGEST_NAME, MOST_PIECES
cdef list _CUES

@cython.locals(block=Block, position=int)
cdef list _names(margins, dict known)
@cython.locals(near=cython.longlong, wide=cython.longlong, bit=cython.longlong, bits=int)
cdef list _markup(Box owner, Box holder)
