cimport cython

from zhengwen.methods.learned.page_words cimport PageWords
from zhengwen.outline.build cimport Outline
from zhengwen.outline.units cimport Node, Row

@cython.final
cdef class Words:
    cdef signed char[::1] pairs, kinds
    cdef double[::1] scales

    @cython.locals(buckets="int[::1]", row=Row, node=Node, root=Node, position=int)
    cpdef list weigh(self, Outline outline)
    @cython.locals(weight=int, position=int)
    cdef double total(self, int[::1] buckets, int start, int end, int head)
    @cython.locals(bag=PageWords, count=int, totals="double[::1]", weight=double, common=double,
                   position=int, kind=int)
    cdef list kind_scores(self, Outline outline)

@cython.locals(parent=Node)
cdef void inherit_extremes(Node node, double share)
