cimport cython

from zhengwen.methods.clues cimport Clues
from zhengwen.vocabulary.lexicon cimport mix
from zhengwen.page.tokens cimport Tokens
from zhengwen.page.model cimport Block, Box, Page, Template

cdef int LABEL_LENGTH, _MASK
cdef int _NAME, _REPEATED_NAME, _LABEL, _REPEATED_LABEL, _TITLE, _BODY_NAME, _FACT

@cython.final
cdef class PageWords:
    cdef Clues clues
    cdef Page page
    cdef int[::1] words
    cdef unsigned char[::1] seen
    cdef readonly object store
    cdef readonly int count, facts
    cdef int measures

    @cython.locals(position=int)
    cdef add_declarations(self)
    @cython.locals(years=int, linked_headings=int, prose_rows=int)
    cdef add_proportions(self)
    cdef add_template(self, Block block)
    @cython.locals(family=int, position=int)
    cdef add_names_and_labels(self)
    @cython.locals(magnitude=int)
    cdef void add_size(self, double size)
    cdef void add_measure(self, int value)
    @cython.locals(position=int)
    cdef void add_span(self, int family, int start, int end)
    @cython.locals(word=int)
    cdef void add(self, int family, int value)
