cimport cython

from zhengwen.methods.learned.features cimport distance, kinship
from zhengwen.outline.build cimport Outline
from zhengwen.methods.learned.table cimport Table
from zhengwen.outline.units cimport Group, Node, Row

cdef int ANCESTORS, FAR, HEADING

@cython.final
cdef class _Pool:
    cdef Outline outline
    cdef list rows
    cdef Table table
    cdef Node root, best
    cdef Row typical
    cdef double[::1] beliefs, mass_before, length_before
    cdef int[::1] next_body, next_heading
    cdef double best_match, widest_gap, mass_at_gap
    cdef int first_body

    @cython.locals(last_body=int, line=int, row=Row, gap=double)
    cpdef write(self)
    @cython.locals(line=int, row=Row, node=Node, match=double)
    cdef gather(self)
    @cython.locals(body=int, heading=int, line=int, row=Row)
    cdef look_ahead(self)
    cdef void put_mean(self, int start, int end)
    @cython.locals(table=Table, mass=double)
    cdef put_sequence(self, Row row, int line, int last_body)
    @cython.locals(table=Table, mass=double, own=double, first=Row)
    cdef put_run(self, Row row, double gap)
    @cython.locals(table=Table, mass=double, own=double, node=Node, group=Group, typical=Row, _=int)
    cdef put_tree(self, Row row, int line)
