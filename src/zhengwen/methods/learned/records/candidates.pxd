cimport cython

from zhengwen.page.model cimport Block, Box, Page
from zhengwen.page.tally cimport look_of
from zhengwen.page.tokens cimport Tokens
from zhengwen.vocabulary.lexicon cimport mix

cdef int CARD_LINES, DATE_LINE_LENGTH, HEADING, HIDDEN, LINK, TIME, WHEN, _DIV
cdef long long MESSAGE, MOMENT, _RUNNING_TAGS, _TOOLS

@cython.final
@cython.no_gc
cdef class Candidate:
    cdef readonly Box box
    cdef readonly int form, first, last, shape
    cdef public double share, chance
    cdef public str address

@cython.final
cdef class Proposals:
    cdef readonly Page page
    cdef readonly dict links, texts
    cdef readonly unsigned char[::1] is_dated
    cdef unsigned char[::1] has_words
    cdef int[::1] outlines
    cdef Tokens tokens

    cdef read_lines(self)
    @cython.locals(has_words=bint)
    cdef add_boxes(self)
    @cython.locals(first=int, is_byline=bint, is_tool=bint)
    cdef add_paragraphs(self)
    cdef add_run(self, Box holder, int first, int last)
    cdef add_text(self, Candidate text)
    @cython.locals(position=int, piece=str)
    cdef add_links(self, Block block)
    cdef add_bare_links(self)
    @cython.locals(line=int)
    cdef Block title_of(self, Box card)
    @cython.locals(look=int)
    cdef add_link(self, Candidate link, Block block)

cdef join(dict groups, template, Candidate candidate)
cdef Box column_of(Box box)
cdef bint is_running_text(Box box) noexcept
@cython.locals(state=int, character=Py_UCS4)
cpdef bint tells_time(Block block)
