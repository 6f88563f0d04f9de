cimport cython

from zhengwen.outline.build cimport Outline
from zhengwen.outline.units cimport Node, Row

cdef int COUNT_LENGTH, _COMMENT

cdef bint _announces_comments(Row row)
@cython.locals(row=Row, link=Row, links=list, container=Node)
cpdef drop_trailing_links(selection, Outline outline)
@cython.locals(rows=list, kept=list, line=int, first=int, announced=int, article=double, row=Row)
cpdef drop_comments(selection, Outline outline)
@cython.locals(rows=list, kept=list, frame=Node, card=Node, article=double, row=Row)
cpdef drop_feed(selection, Outline outline)
