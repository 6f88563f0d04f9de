cimport cython

@cython.final
@cython.no_gc
cdef class Box:
    cdef public object element
    cdef public str tag, classes, names
    cdef public Box parent
    cdef public int index, end, first, last, context
    cdef public bint is_block, is_media, is_math

@cython.final
@cython.no_gc
cdef class Block:
    cdef public int index, kind, breaks, context, length, link_length
    cdef public Box box
    cdef public tuple pieces, owners
    cdef public str text
