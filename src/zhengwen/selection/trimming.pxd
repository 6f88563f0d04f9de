cimport cython

from zhengwen.outline.build cimport Outline
from zhengwen.outline.units cimport Node, Row
from zhengwen.page.model cimport Block, Box

cdef int FOLDED_LENGTH, REPEAT_LENGTH, TEASER_LENGTH, LONGEST, _VERBATIM
cdef int POINTER_LENGTH, _CAPTION, _IN_CAPTION

@cython.locals(row=Row, text=double, captions=list)
cpdef drop_captions(selection, Outline outline)
@cython.locals(block=Block, own_length=int)
cpdef drop_pointers(selection, Outline outline)
@cython.locals(block=Block, is_line=bint, is_item=bint)
cpdef drop_set_phrases(selection, Outline outline)
@cython.locals(rows=list, kept=list, line=int, row=Row, inner=Row, box=Node)
cpdef drop_teasers(selection, Outline outline)
@cython.locals(block=Block, copies=dict, runs=list, run=list, prose=int)
cpdef drop_second_copy(selection, Outline outline)
@cython.locals(block=Block, twin=Block, first=dict)
cpdef drop_repeats(selection, Outline outline)
cdef bint _is_long_prose(Block block)
cdef tuple _look(Box box)
