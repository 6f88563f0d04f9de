cimport cython

cdef frozenset _CONTAINER_TAGS, _VOID_TAGS

@cython.final
cdef class Branch:
    cdef public str tag
    cdef public list children
    cdef public dict attributes
    cdef public int depth
    cdef public object origin

    cpdef Branch add(self, str tag, origin=*)
    cpdef Branch last(self)
    cpdef Branch resume(self, str tag, origin)
    cpdef list[Branch] branches(self)
    cpdef list[Branch] descendants(self)

cdef _write_children(Branch parent, str separator, list parts)
@cython.locals(separator=str)
cdef _write(Branch branch, list parts)
@cython.locals(character=Py_UCS4)
cdef str _escaped(str text, bint quote)
