cimport cython

cdef int MAX_NODES
cdef object _END_TAG
cdef dict _LEVELS
cdef frozenset _EMPTY

@cython.locals(depth=int, deep=int, nodes=int, left=int, is_end=bint, after_end=bint)
cpdef check_shape(str markup)
