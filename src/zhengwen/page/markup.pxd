cimport cython

from zhengwen.vocabulary.names cimport hints_of

cdef int HIDING, MAYBE_HIDING
cdef tuple _DECLARATIONS

@cython.locals(hints=int, hint=int, declaration=str)
cpdef int style_hints(str style)
@cython.locals(hints=int)
cpdef int class_hints(str classes)
