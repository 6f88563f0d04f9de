cimport cython

from zhengwen.page.model cimport Block

cdef int SAMPLE, OTHER, SPACE, SEPARATOR, DIGIT, CAPITAL, LETTER, WIDE
cdef int OPENER, ELLIPSIS, CLOSER, COLON, COMMA, QUOTE, QUESTION, STOP
cdef double PROSE_LENGTH

@cython.locals(code=int)
cdef int kind_of(Py_UCS4 character)

@cython.locals(seen=int, digits=int, capitals=int, wide=int, run=int, number=int, kind=int,
               character=Py_UCS4, unlinked=double)
cpdef void read_spelling(Block block, str text)
cpdef int in_any_script(int kind) noexcept
