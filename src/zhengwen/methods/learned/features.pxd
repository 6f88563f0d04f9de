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

    @cython.locals(length_before=double, line=int)
    cpdef write(self)
    @cython.locals(line=int, is_control=bint)
    cdef find_containers(self)
    @cython.locals(own=int, above=int)
    cdef note_dress(self, Box box)
    cdef put_block(self, Block block)
    @cython.locals(near=cython.longlong, bit=int)
    cdef put_names(self, Block block)
    @cython.locals(offset=int)
    cdef put_neighbours(self, Block block, int line)
    @cython.locals(lines=int, _=int, before=double)
    cdef put_ancestors(self, Block block, int line)
    cdef put_template(self, Block block)
    @cython.locals(prose_before=double, count=int, echo=int)
    cdef put_place(self, Block block, int line, double length_before)
    @cython.locals(prose_passed=double)
    cdef put_course(self, Block block, int line)
    @cython.locals(kind=int)
    cdef put_page(self)
    @cython.locals(near=int)
    cdef put_punctuation(self, Block block, int line)
    @cython.locals(lines=int)
    cdef put_whole(self, Block block)
    @cython.locals(controls=int)
    cdef put_nesting(self, Block block)

cdef double density(Box box) noexcept
cpdef int distance(int line, Box box) noexcept
cpdef int kinship(Block block, Block other) noexcept
