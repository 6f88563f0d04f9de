cimport cython

from zhengwen.outline.build cimport Outline
from zhengwen.outline.units cimport Node, Row

@cython.locals(rows=list, kept=list, line=int, first=int, article=double, row=Row)
cpdef drop_comments(selection, Outline outline)
