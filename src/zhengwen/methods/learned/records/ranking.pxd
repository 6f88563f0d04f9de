cimport cython

from zhengwen.methods.learned.forest cimport Forest
from zhengwen.methods.learned.records.candidates cimport Candidate
from zhengwen.methods.learned.records.features cimport Evidence
from zhengwen.methods.learned.table cimport Table, zeros

cdef double UNLIKELY

@cython.locals(found=object, chances="double[::1]", least=double, number=int)
cpdef tuple likely_members(Forest forest, Evidence evidence, list[list[Candidate]] groups)
@cython.locals(chances="double[::1]", best=double, position=int, member=Candidate,
               taken="double[::1]", is_free=bint, line=int)
cpdef list choose(Forest forest, list[Candidate] members, Table table, int lines)

@cython.final
cdef class Membership:
    cdef readonly list[Candidate] chosen
    cdef Evidence evidence
    cdef int[::1] latest
    cdef readonly double expected, best, mass, length
    cdef int first, last

    @cython.locals(number=int, line=int)
    cdef add_up(self, int count)
    cpdef double holds(self, int line)
    @cython.locals(number=int)
    cdef put_line(self, Table table, int line)
    @cython.locals(count=int, whole=double)
    cdef put_page(self, Table table)
