cimport cython

@cython.locals(score=double, feature=str)
cdef double _total(list features, dict weights)
cpdef int magnitude(int count)
