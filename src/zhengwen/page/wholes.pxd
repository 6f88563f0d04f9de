cimport cython

from zhengwen.page.model cimport Block, Box, Page

cdef int ITEM_LINES, ITEM_LENGTH, QUOTATION_LINES, LEAST_PARAGRAPHS
cdef dict _KINDS
cdef frozenset _ITEM_TAGS

@cython.final
cdef class Wholes:
    cdef Page page
    cdef int[::1] paragraphs, items, kinds, wholes, prose_boxes, children

    @cython.locals(index=int)
    cpdef Box whole_of(self, Block block)
    cpdef int kind_of(self, Block block)
    cpdef Box prose_box_of(self, Block block)
    cpdef Box child_of(self, Block block)
    @cython.locals(position=int)
    cdef count_parts(self)
    @cython.locals(own=int, above=int)
    cdef hand_down(self)
    @cython.locals(kind=int, lines=int, items=int, is_small=bint)
    cdef int kind_as_whole(self, Box box)

cpdef Box container_of(Block block)
