cimport cython

from zhengwen.outline.build cimport Outline
from zhengwen.outline.units cimport Node, Row
from zhengwen.page.model cimport Block, Box

cdef int _NOTE

@cython.locals(before=Block, after=Block, block=Block)
cpdef fill_gaps(selection, Outline outline)
@cython.locals(node=Node)
cpdef list _note_nodes(Outline outline)
@cython.locals(seen=set, found=list, block=Block, box=Box)
cdef list _partly_kept(selection, int inside, tuple tags)
