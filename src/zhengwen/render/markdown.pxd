cimport cython

from zhengwen.render.tree cimport Branch

cdef frozenset BLOCK_TAGS, HEADING_TAGS, LIST_TAGS, _GROUPING_TAGS, _PLAYER_TAGS, _WRITTEN_TAGS
cdef dict _DELIMITERS
cdef str _BREAK

@cython.final
cdef class _Writer:
    cdef bint in_cell, in_link
    cdef int marks
    cdef set cited, cited_in_html

    @cython.locals(parts=list, block=Branch, before=str, is_twin=bint)
    cdef str blocks(self, Branch parent, bint is_tight)
    @cython.locals(tag=str)
    cdef str block(self, Branch block, bint is_twin)
    @cython.locals(item=Branch, child=Branch, is_tight=bint)
    cdef str items(self, Branch listed, bint is_twin)
    cdef bint is_note(self, Branch branch)
    @cython.locals(block=Branch, written=str)
    cdef str cell(self, Branch cell)
    cdef str paragraph(self, Branch paragraph)
    cdef str text(self, str text)
    cdef str line(self, Branch parent)
    @cython.locals(children=list, parts=list, written=str, position=int, marks=int)
    cdef str spans(self, Branch parent)
    @cython.locals(tag=str, content=str)
    cdef str span(self, Branch span, before, after)
    @cython.locals(url=str)
    cdef str link(self, Branch link)

@cython.locals(blocks=list, loose=Branch)
cdef list[Branch] _blocks_of(Branch parent)
cdef list _spans_of(Branch parent, list spans)
@cython.locals(character=Py_UCS4)
cdef str _escaped(str text)
cdef str _as_line(str line)
cdef bint _flanks(str inner, neighbour, int side)
cdef str _destination(str url)
cdef str _prefixed(str text, str first, str others)
