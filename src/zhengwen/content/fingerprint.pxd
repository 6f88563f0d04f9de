cimport cython

cdef int _NO_WORD, _LETTER, _INDIC, _ALONE

@cython.locals(n=Py_ssize_t)
cpdef str fingerprint(str text)
@cython.locals(start=Py_ssize_t, end=Py_ssize_t, run=int, kind=int, character=Py_UCS4)
cpdef list words(str text)
cdef int _kind(Py_UCS4 character)
