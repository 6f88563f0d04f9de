cimport cython

from zhengwen.page.model cimport Block, Box

cdef int CODE, LIST_ITEM, TABLE

@cython.final
cdef class _Cursor:
    cdef object grids
    cdef Box cell, table
    cdef dict columns

    @cython.locals(table=Box)
    cdef str advance(self, Block block, Block first, Block last)

@cython.locals(separator=str, in_table=int)
cpdef str plain_text(list[Block] blocks, grids)
cdef str _separator(Block before, Block block)
@cython.locals(position=int)
cdef str _with_exponents(Block block)
