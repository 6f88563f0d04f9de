cimport cython

from zhengwen.content.region cimport Region
from zhengwen.content.selection cimport Draft
from zhengwen.page.model cimport Block, Box
from zhengwen.page.wholes cimport Wholes, container_of

cdef int CONTROL, HEADING, HIDDEN, CODE, FIGURE, LIST, QUOTATION, TABLE, NOTE, RELATED

@cython.locals(line=int, kind=int, share=double)
cpdef keep_wholes(Draft draft, Wholes wholes)
@cython.locals(line=int, is_after=bint, is_before=bint)
cpdef keep_lines(Draft draft)
@cython.locals(latest=int)
cpdef keep_listings(Draft draft)
cpdef keep_footnotes(Draft draft)
