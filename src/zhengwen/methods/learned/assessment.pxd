cimport cython

from zhengwen.outline.build cimport Outline
from zhengwen.outline.units cimport Node, Row

@cython.final
cdef class Assessment:
    cdef readonly object model
    cdef readonly Outline outline
    cdef readonly list scores, kind_scores
    cdef readonly double threshold, mass

    @cython.locals(outline=Outline, count=int, line=int, row=Row, beliefs="double[::1]")
    cdef believe(self)
    @cython.locals(found=double, length=double, row=Row)
    cdef choose_threshold(self)
    @cython.locals(found=double, length=double, linked=double, prose=double, doubt=double,
                   repeated=double, wide=double, count=int, row=Row, root=Node)
    cpdef list summary(self, list kept)

@cython.locals(total=double, position=int)
cdef double dot(list weights, list values)
