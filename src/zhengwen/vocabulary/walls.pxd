cimport cython

cdef int _MASK

@cython.locals(seen=bytearray, place=Py_ssize_t, phrase=str, last=Py_ssize_t)
cpdef bint has(str text, tuple listed)
cdef Py_ssize_t _slot(str text, Py_ssize_t place) noexcept
