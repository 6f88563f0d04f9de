cimport cython

cdef int _MASK, _CUE_SLOTS

@cython.final
cdef class Cues:
    cdef int[::1] words
    cdef unsigned short[::1] bits

    @cython.locals(slot=int)
    cdef int slot_of(self, int word) noexcept

cdef Cues _TEXT_CUES, _NAME_CUES

@cython.final
cdef class Tokens:
    cdef readonly object store
    cdef int[::1] buckets
    cdef readonly int count, cues

    @cython.locals(stop=int, word=int, before=int, code=int, character=Py_UCS4)
    cpdef void add_text(self, str text, int limit)
    @cython.locals(stop=int, word=int, before=int, code=int, character=Py_UCS4, is_capital=bint,
                   is_letter=bint)
    cpdef void add_names(self, str names, int limit)
    cpdef void add_mark(self, int family, int value)
    @cython.locals(bucket=int)
    cdef void push(self, int word, Cues known) noexcept
    cdef void reserve(self, int extra)

cpdef int mix(long long state, long long code) noexcept
cdef int fold(int code) noexcept
