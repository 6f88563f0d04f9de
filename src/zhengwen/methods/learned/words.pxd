cimport cython

from zhengwen.outline.build cimport Outline
from zhengwen.outline.units cimport Node, Row

@cython.final
cdef class Words:
    cdef signed char[::1] pairs, kinds

    @cython.locals(buckets="int[::1]", row=Row, node=Node, root=Node, position=int)
    cpdef list weigh(self, Outline outline)
    @cython.locals(weight=int, position=int)
    cdef double total(self, int[::1] buckets, int start, int end, int head)
    @cython.locals(bag=dict, count=int, totals="double[::1]", bucket=int, value=double, kind=int)
    cdef list kind_scores(self, Outline outline)

@cython.locals(parent=Node)
cdef void inherit_extremes(Node node, double share)
@cython.locals(buckets="int[::1]", bag=dict, node=Node, position=int)
cpdef dict page_bag(Outline outline)
