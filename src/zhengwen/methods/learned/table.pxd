cimport cython

@cython.final
cdef class Table:
    cdef readonly object store
    cdef float[::1] cells
    cdef readonly Py_ssize_t lines, width, cursor
    cdef double scale

    cdef void seek(self, Py_ssize_t line, Py_ssize_t column) noexcept
    cdef bint is_at(self, Py_ssize_t line, Py_ssize_t column) noexcept
    cdef void put(self, double value) noexcept
    @cython.locals(bit=int)
    cdef void put_bits(self, int bits, int count) noexcept
    cdef void put_share(self, double part, double whole) noexcept
    @cython.locals(column=int, source=Py_ssize_t, target=Py_ssize_t, scale=double)
    cdef void put_cells(self, Table other, Py_ssize_t line, int start, int end) noexcept
    @cython.locals(line=int)
    cdef void put_means(self, int first, int last, int count, int column) noexcept

cpdef zeros(int count)
