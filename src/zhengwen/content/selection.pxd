cimport cython

from zhengwen.content.region cimport Region
from zhengwen.page.model cimport Block, Page


@cython.final
cdef class Draft:
    cdef readonly Page page
    cdef readonly Region region
    cdef readonly list kept
    cdef public object scoring, headline, rulings

    cpdef list[Block] kept_blocks(self)
