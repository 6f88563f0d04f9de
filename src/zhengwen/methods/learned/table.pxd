cimport cython

@cython.final
cdef class Table:
    cdef readonly object store
    cdef float[::1] cells
    cdef readonly Py_ssize_t width, cursor

    cdef void seek(self, Py_ssize_t line, Py_ssize_t column) noexcept
    cdef bint is_at(self, Py_ssize_t line, Py_ssize_t column) noexcept
    cdef void put(self, double value) noexcept
    @cython.locals(bit=int)
    cdef void put_bits(self, int bits, int count) noexcept
    cdef void put_share(self, double part, double whole) noexcept
