cimport cython

from zhengwen.page.model cimport Block, Box, Page
from zhengwen.render.inline cimport InlineWriter
from zhengwen.render.tree cimport Branch

cdef int CODE, MAX_DEPTH
cdef frozenset CELL_TAGS, HEADING_TAGS, LIST_TAGS, _FRAME_TAGS, _LINE_TAGS, _PAGE_LIST_TAGS

@cython.final
cdef class TreeBuilder:
    cdef Page page
    cdef InlineWriter writer
    cdef Branch root
    cdef object kept, headings, grids
    cdef dict chosen, notes, marks, figures, item_numbers, containers
    cdef set captions, rules
    cdef list prose_before, dropped_before, tables, tight
    cdef readonly list[Block] shown
    cdef int first_prose, last_prose

    @cython.locals(prose=int, dropped=int)
    cdef count_blocks(self)
    cpdef Branch build(self, list[Block] blocks)
    cdef add_block(self, Block block, Block before)
    @cython.locals(with_text=bint, position=int, text=str)
    cdef list pieces_of(self, Block block)
    cdef Branch paragraph_for(self, Block block, Block before, Branch container)
    @cython.locals(branch=Branch)
    cdef Branch container_of(self, Box box)
    @cython.locals(tag=str)
    cdef Branch open(self, Box box, Branch branch)
    cdef Branch open_item(self, Box item, Box parent, Branch branch)
    cdef str callout_of(self, Box box, Branch branch)
    cdef Branch add_tight(self, Branch parent, Box box)
    cdef int prose_in(self, Box box)
    cdef bint holds_all_prose(self, Box box)
    cdef bint is_card(self, Box box)

cdef _tighten(Branch branch)
