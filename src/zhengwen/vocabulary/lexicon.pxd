cimport cython

cdef int _SLOTS

cpdef int mix(long long state, long long code) noexcept

@cython.final
cdef class Lexicon:
    cdef int[::1] words
    cdef long long[::1] bits

    @cython.locals(slot=int)
    cdef long long bits_of(self, int word) noexcept
    @cython.locals(slot=int)
    cdef int slot_of(self, int word) noexcept
