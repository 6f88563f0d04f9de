cimport cython

from zhengwen.page.model cimport Block, Box, Page

@cython.locals(index=int)
cpdef list[Box] children(Page page, Box box)
cpdef list[Box] cells_of(Page page, Box row)
cpdef list[Box] rows_of(Page page, Box table)
@cython.locals(index=int, nested=int, headed=int, length=int, filled=int, row=list[Box], cell=Box)
cpdef bint is_data_table(Page page, Box box)
cpdef mark_navigation(Box table, list[Box] boxes, list[Block] blocks)
