cimport cython

cdef dict _CLASS_HINTS
cdef tuple _DECLARATIONS

@cython.locals(hints=int, hint=int, declaration=str)
cpdef int style_hints(str style)
@cython.locals(hints=int, name=str)
cpdef int class_hints(list names, str classes)
cpdef bint names_menu(str names)
