cimport cython

from zhengwen.page.model cimport Block, Box

cdef int LINK

@cython.locals(start=int, end=int, position=int, piece=str, owner=Box)
cpdef dict links_in(Block block)
