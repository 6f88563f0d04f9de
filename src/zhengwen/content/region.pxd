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
    @cython.locals(others=int)
    cpdef bint is_section(self, Box box)
    cpdef bint is_marked(self, Box box, long long ignored=*)
    cpdef bint is_named(self, Box box, long long ignored=*)
    @cython.locals(length=int)
    cdef add_up(self, list kept)
    @cython.locals(least=double)
    cdef find_box(self)
    @cython.locals(longest=int)
    cdef find_ends(self, list kept)
    @cython.locals(own=cython.longlong)
    cdef hand_down_names(self)
