cimport cython

from zhengwen.methods.learned.features cimport distance, kinship
from zhengwen.methods.clues cimport Clues
from zhengwen.methods.learned.records.ranking cimport Membership
from zhengwen.methods.learned.table cimport Table
from zhengwen.methods.learned.words cimport Wording
from zhengwen.page.model cimport Block, Box, Page, Template
from zhengwen.page.wholes cimport Wholes, container_of

cdef int ANCESTORS, FAR, HEADING, NESTING, POOLED, POOLED_NESTING, RECORDS, WIDTH
cdef double SETTLED

@cython.final
cdef class Pool:
    cdef Clues clues
    cdef Wording wording
    cdef list[Block] lines
    cdef Table table
    cdef Box root, best
    cdef Block typical
    cdef double[::1] beliefs, template_mass, mass_before, length_before
    cdef int[::1] next_body, next_heading
    cdef double best_match, widest_gap, mass_at_gap
    cdef int first_body

    @cython.locals(last_body=int, line=int, gap=double, gap_start=int)
    cpdef write(self, Membership entries, Membership posts)
    @cython.locals(line=int, match=double, mass=double, most=double)
    cdef gather(self)
    cdef double mass_in(self, Box box)
    @cython.locals(body=int, heading=int, line=int)
    cdef look_ahead(self)
    @cython.locals(mass=double)
    cdef void put_mean(self, int start, int end)
    @cython.locals(mass=double)
    cdef put_sequence(self, Block block, int line, int last_body)
    @cython.locals(mass=double, own=double, alike=double)
    cdef put_run(self, Block block, double gap)
    @cython.locals(mass=double, own=double, _=int, alike=double, most=double)
    cdef put_tree(self, Block block, int line)
    @cython.locals(start=int, end=int)
    cdef put_nesting(self, Block block)
