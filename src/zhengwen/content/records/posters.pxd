cimport cython

from zhengwen.methods.learned.records.candidates cimport tells_time
from zhengwen.page.model cimport Block, Box

cdef int LONGEST_NAME, MOST_PIECES

@cython.locals(block=Block, position=int)
cdef list _names(margins)
cdef tuple _markup(Box owner, Box holder)
