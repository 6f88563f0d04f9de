cimport cython

@cython.locals(count=Py_ssize_t, is_open=bint, character=Py_UCS4)
cpdef Py_ssize_t count_words(str text)
cdef bint _stands_alone(Py_UCS4 character)
cdef bint _is_wide_mark(Py_UCS4 character)
