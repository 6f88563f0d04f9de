cimport cython

cpdef bint is_unspaced(Py_UCS4 character)
cpdef bint joins_unspaced(Py_UCS4 before, Py_UCS4 after)
cpdef bint is_blank(str text)
cpdef str printable(str text)
cpdef str tidy(str text)
@cython.locals(before=int, code=int, character=Py_UCS4)
cdef bint _is_tidy(str text)
@cython.locals(count=int, character=Py_UCS4)
cpdef int count_of(Py_UCS4 sign, str text)

@cython.locals(length=int, han=int, hangul=int, character=Py_UCS4)
cpdef int fair_length(str text)
