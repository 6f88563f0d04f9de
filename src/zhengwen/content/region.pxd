cimport cython

from zhengwen.page.model cimport Block, Box, Page

cdef long long _NAMES
cdef int _PLACES, PEERS

@cython.final
cdef class Region:
    cdef Page page
    cdef int[::1] kept_before, kept_counts
    cdef long long[::1] names
    cdef readonly Box box
    cdef readonly int first, last
    cdef int places

    cpdef int kept_in(self, Box box)
    cpdef bint encloses(self, Box box)
    cpdef bint looks_kept(self, Block block)
    @cython.locals(head=Block, others=int)
    cpdef bint is_section(self, Box box)
    cpdef bint is_marked(self, Box box, long long ignored=*)
    cpdef bint is_named(self, Box box, long long ignored=*)
    @cython.locals(block=Block, length=int)
    cdef add_up(self, list kept)
    @cython.locals(box=Box, least=double)
    cdef find_box(self)
    @cython.locals(box=Box, block=Block, longest=int)
    cdef find_ends(self, list kept)
    @cython.locals(box=Box, own=cython.longlong)
    cdef hand_down_names(self)
