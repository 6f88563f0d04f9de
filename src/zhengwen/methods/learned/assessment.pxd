cimport cython

from zhengwen.methods.clues cimport Clues
from zhengwen.methods.learned.records.ranking cimport Membership
from zhengwen.methods.learned.table cimport Table
from zhengwen.page.model cimport Block, Box, Page, Template

@cython.final
cdef class Assessment:
    cdef readonly object model
    cdef readonly Page page
    cdef readonly Clues clues
    cdef readonly list scores, kind_chances, entries, posts
    cdef readonly Table figures
    cdef readonly str kind
    cdef readonly double threshold, mass

    @cython.locals(beliefs="double[::1]")
    cdef believe(self)
    @cython.locals(belief=double, found=double, length=double)
    cdef choose_threshold(self)
    @cython.locals(belief=double, found=double, length=double, linked=double, prose=double,
                   doubt=double, repeated=double, wide=double, count=int)
    cpdef list summary(self, list kept)

@cython.locals(total=double, position=int)
cdef double dot(list weights, list values)
