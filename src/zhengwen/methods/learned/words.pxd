cimport cython

from zhengwen.methods.clues cimport Clues
from zhengwen.methods.learned.page_words cimport PageWords
from zhengwen.page.model cimport Block, Box, Page

@cython.final
cdef class Words:
    cdef signed char[::1] pairs, kinds
    cdef double[::1] scales

    @cython.locals(weight=int, position=int)
    cdef double total(self, Page page, int start, int end, int head)
    @cython.locals(count=int, totals="double[::1]", weight=double, common=double, position=int,
                   kind=int)
    cpdef list kind_chances(self, Clues clues)

@cython.final
cdef class Wording:
    cdef readonly list kind_chances
    cdef double[::1] text, edge, before, templates, holds, pure
    cdef double[::1] least_holds, least_holds_share, most_pure, most_pure_share

    @cython.locals(weighted=double)
    cdef weigh(self, Words words, Page page)
    @cython.locals(own=int, above=int, is_less=bint, is_more=bint)
    cdef void inherit_extremes(self, Box box, double share)
