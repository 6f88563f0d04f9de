cimport cython

from zhengwen.page.model cimport Block, Box

@cython.locals(index=int, child=Box, found=list)
cpdef list children(page, Box box)
@cython.locals(cell=Box)
cpdef list cells_of(page, Box row)
