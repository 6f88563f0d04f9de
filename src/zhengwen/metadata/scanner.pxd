cimport cython

cdef int _CHARACTERS

@cython.final
cdef class Scanner:
    cdef int width
    cdef unsigned char[::1] symbols
    cdef unsigned short[::1] moves
    cdef int[::1] sets

    @cython.locals(state=int, found=int, was_lower=bint, place=Py_ssize_t, code=int)
    cpdef int bits(self, str text, Py_ssize_t start, Py_ssize_t stop)
    @cython.locals(state=int, place=Py_ssize_t, code=int)
    cpdef list ends(self, str text, Py_ssize_t stop)
