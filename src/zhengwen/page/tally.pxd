cimport cython

from zhengwen.page.model cimport Block, Box, Page, Template
from zhengwen.page.spelling cimport read_spelling
from zhengwen.page.tokens cimport Tokens
from zhengwen.vocabulary.lexicon cimport mix

cdef int DATE_LINE_LENGTH, HEADING, LINK, TEXT_WORDS, INLINE_BOXES
cdef int _P, _DIV, _TAG_MARK, _OPENING_MARK, _ENDING_MARK

@cython.final
cdef class _Tally:
    cdef Page page
    cdef Tokens tokens
    cdef dict box_templates, block_templates, shapes, tag_numbers
    cdef list[Box] missing

    @cython.locals(media=int, heading=int, twin=Block)
    cpdef run(self)
    cdef reach(self, Box box)
    cdef add_box(self, Box box)
    cdef add_line(self, Block block)
    cdef read_words(self, Block block)
    @cython.locals(named=int, was_linked=bint, is_linked=bint, position=int)
    cdef read_pieces(self, Block block)
    @cython.locals(template=Template)
    cdef Template template_at(self, dict templates, path)
    cdef count_media(self)
    @cython.locals(position=int)
    cdef sum_up(self)
    @cython.locals(item=Box, lines=int, is_repeated=bint)
    cdef hand_down(self)

@cython.locals(look=int, start=int, position=int)
cpdef int look_of(Box box, int tag_number, Tokens tokens)
cdef void join(Template template, Block block) noexcept
cdef Box common_box(Block block)
@cython.locals(target=str)
cdef int link_kind(Box box)
