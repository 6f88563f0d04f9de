cimport cython

from zhengwen.content.region cimport Region
from zhengwen.content.selection cimport Draft
from zhengwen.page.model cimport Block, Box
from zhengwen.page.wholes cimport Wholes, container_of

cdef int CONTROL, HEADING, HIDDEN, CODE, FIGURE, LIST, QUOTATION, TABLE, NOTE, RELATED

@cython.locals(lines=list[Block], region=Region, line=int, block=Block, whole=Box, kind=int, share=double)
cpdef keep_wholes(Draft draft, Wholes wholes)
@cython.locals(lines=list[Block], kept=list, region=Region, line=int, block=Block, is_after=bint, is_before=bint)
cpdef keep_lines(Draft draft)
@cython.locals(region=Region, block=Block, latest=int)
cpdef keep_listings(Draft draft)
@cython.locals(box=Box)
cpdef keep_footnotes(Draft draft)
