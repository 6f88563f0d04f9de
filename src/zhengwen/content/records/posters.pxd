cimport cython

from zhengwen.page.model cimport Block, Box

cdef list _CUES

@cython.locals(near=cython.longlong, wide=cython.longlong, bit=cython.longlong, bits=int)
cdef list _markup(Box owner, Box holder)
