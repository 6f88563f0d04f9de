cimport cython

from zhengwen.page.model cimport Block, Box, Page

@cython.locals(index=int, child=Box, found=list)
cpdef list[Box] children(Page page, Box box)
@cython.locals(cell=Box)
cpdef list[Box] cells_of(Page page, Box row)
