cimport cython

from zhengwen.page.model cimport Block, Box

cdef int CODE, LIST_ITEM, TABLE

@cython.locals(block=Block, before=Block, parts=list, separator=str)
cpdef str plain_text(page, tuple kept)
cdef str _separator(Block before, Block block)
@cython.locals(pieces=list, position=int, owner=Box)
cdef str _with_exponents(Block block)
cdef Box _enclosing(Box box, tags)
