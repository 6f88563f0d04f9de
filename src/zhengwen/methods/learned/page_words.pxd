cimport cython

from zhengwen.outline.build cimport Outline
from zhengwen.outline.tokens cimport mix
from zhengwen.outline.units cimport Node, Row

cdef int LABEL_LENGTH, _MASK
cdef int _NAME, _REPEATED_NAME, _LABEL, _REPEATED_LABEL, _TITLE, _BODY_NAME, _FACT

@cython.final
cdef class PageWords:
    cdef Outline outline
    cdef int[::1] buckets, words
    cdef unsigned char[::1] seen
    cdef readonly object store
    cdef readonly int count, facts
    cdef int measures

    @cython.locals(outline=Outline, root=Node, opener=Row, typical=Row, row=Row, years=int,
                   linked_headings=int, prose_rows=int)
    cdef add_proportions(self)
    @cython.locals(root=Node, item=Node, node=Node)
    cdef add_template(self, Row row)
    @cython.locals(node=Node, row=Row, family=int)
    cdef add_names_and_labels(self)
    @cython.locals(magnitude=int)
    cdef void add_size(self, double size)
    cdef void add_measure(self, int value)
    @cython.locals(position=int)
    cdef void add_span(self, int family, int start, int end)
    @cython.locals(word=int)
    cdef void add(self, int family, int value)
