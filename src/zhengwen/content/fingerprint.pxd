cimport cython

cdef int _NO_WORD, _LETTER, _INDIC, _ALONE

@cython.locals(line=str, first=int, second=int, third=int, end=int, character=Py_UCS4)
cpdef str fingerprint(str text)
@cython.locals(codes="unsigned int[::1]", store=object, count=int, run=int, kind=int,
               character=Py_UCS4)
cdef str _spaced(str text)
cdef int _kind(Py_UCS4 character) noexcept
