cimport cython

from zhengwen.outline.build cimport Outline
from zhengwen.methods.learned.table cimport Table
from zhengwen.outline.units cimport Group, Node, Row

cdef double QUOTED
cdef int ANCESTORS, _ENDING_CUES, _CONTEXT_BITS, _CUE_BITS, _TEXT_CUE_BITS

@cython.final
cdef class _Writer:
    cdef Outline outline
    cdef list rows
    cdef Node root, voted, densest
    cdef double[::1] kind_scores, prose_before
    cdef Table table
    cdef int headlines_passed, ends_passed, last_end
    cdef double links_passed

    @cython.locals(length_before=double, line=int, row=Row)
    cpdef write(self)
    @cython.locals(line=int, row=Row, node=Node)
    cdef survey(self)
    @cython.locals(table=Table)
    cdef put_row(self, Row row)
    @cython.locals(table=Table, node=Node, holder=Node, near=int, bit=int)
    cdef put_names(self, Row row)
    @cython.locals(table=Table, offset=int, other=Row)
    cdef put_neighbours(self, Row row, int line)
    @cython.locals(table=Table, root=Node, node=Node, rows=int, _=int)
    cdef put_ancestors(self, Row row, int line)
    @cython.locals(table=Table, root=Node, group=Group, item=Node)
    cdef put_template(self, Row row)
    @cython.locals(table=Table, root=Node, prose_before=double, count=int, headline=int,
                   meeting=Node, other=Row)
    cdef put_place(self, Row row, int line, double length_before)
    @cython.locals(table=Table, outline=Outline, opener=Row, lead=Row, headline=Row, meeting=Node)
    cdef put_course(self, Row row, int line)
    @cython.locals(table=Table, root=Node, kind=int)
    cdef put_page(self)

cdef double density(Node node) noexcept
cpdef int distance(int line, Node node) noexcept
cpdef int kinship(Row row, Row other) noexcept
