cimport cython

from zhengwen.methods.clues cimport Clues
from zhengwen.methods.learned.table cimport Table
from zhengwen.methods.learned.words cimport Wording
from zhengwen.page.model cimport Block, Box, Page, Template
from zhengwen.page.spelling cimport in_any_script
from zhengwen.page.wholes cimport Wholes, container_of

cdef double QUOTED
cdef int ANCESTORS, _ENDING_CUES, _CONTEXT_BITS, _CUE_BITS, _TEXT_CUE_BITS
cdef int _CONTROL, _LINK

@cython.final
cdef class _Writer:
    cdef Clues clues
    cdef Wording wording
    cdef list[Block] lines
    cdef list[Box] echo_meetings, lead_meetings
    cdef Box root, voted, densest
    cdef double[::1] kind_chances, prose_before, least_holds
    cdef int[::1] controls_before, dressed
    cdef Table table
    cdef int echoes_passed, ends_passed, last_end
    cdef double links_passed

    @cython.locals(length_before=double, line=int, block=Block)
    cpdef write(self)
    @cython.locals(line=int, block=Block, box=Box, is_control=bint)
    cdef find_containers(self)
    @cython.locals(own=int, above=int)
    cdef note_dress(self, Box box)
    @cython.locals(table=Table)
    cdef put_block(self, Block block)
    @cython.locals(table=Table, box=Box, holder=Box, near=cython.longlong, bit=int)
    cdef put_names(self, Block block)
    @cython.locals(table=Table, offset=int, other=Block)
    cdef put_neighbours(self, Block block, int line)
    @cython.locals(table=Table, root=Box, box=Box, lines=int, _=int, before=double)
    cdef put_ancestors(self, Block block, int line)
    @cython.locals(table=Table, root=Box, template=Template, item=Box)
    cdef put_template(self, Block block)
    @cython.locals(table=Table, root=Box, prose_before=double, count=int, echo=int,
                   meeting=Box, other=Block)
    cdef put_place(self, Block block, int line, double length_before)
    @cython.locals(table=Table, clues=Clues, opener=Block, lead=Block, echo=Block, meeting=Box,
                   prose_passed=double)
    cdef put_course(self, Block block, int line)
    @cython.locals(table=Table, root=Box, kind=int)
    cdef put_page(self)
    @cython.locals(table=Table, near=int, other=Block, last=Box)
    cdef put_punctuation(self, Block block, int line)
    @cython.locals(table=Table, whole=Box, lines=int)
    cdef put_whole(self, Block block)
    @cython.locals(table=Table, wholes=Wholes, prose_box=Box, child=Box, box=Box, controls=int, head=Block)
    cdef put_nesting(self, Block block)

cdef double density(Box box) noexcept
cpdef int distance(int line, Box box) noexcept
cpdef int kinship(Block block, Block other) noexcept
