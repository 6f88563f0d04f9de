cimport cython

from zhengwen.vocabulary.lexicon cimport Lexicon, mix

cdef int _MASK
cdef Lexicon _TEXT_CUES

@cython.final
cdef class Tokens:
    cdef readonly object store
    cdef int[::1] buckets
    cdef readonly int count, cues

    @cython.locals(stop=int, word=int, before=int, code=int, character=Py_UCS4)
    cpdef add_text(self, str text, int limit)
    @cython.locals(stop=int, word=int, before=int, code=int, character=Py_UCS4, is_capital=bint,
                   is_letter=bint)
    cpdef add_names(self, str names, int limit)
    cpdef add_mark(self, int family, int value)
    cdef void push(self, int word) noexcept
    cdef void push_word(self, int word) noexcept
    cdef reserve(self, int extra)

cdef int fold(int code) noexcept
