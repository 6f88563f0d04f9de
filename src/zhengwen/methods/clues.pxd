cimport cython

from zhengwen.page.model cimport Block, Box, Page
from zhengwen.page.tokens cimport Tokens
from zhengwen.page.wholes cimport Wholes

cdef int CAPTION, HEADING, HIDDEN, LINK, TITLE, HEAD_WORDS, _SLOTS, _IN_TITLE, _IN_DESCRIPTION

@cython.final
cdef class Clues:
    cdef readonly Page page
    cdef readonly Wholes wholes
    cdef readonly Tokens head
    cdef double[::1] in_title, of_title, in_description
    cdef readonly long long[::1] outer_cues
    cdef unsigned char[::1] slots
    cdef readonly int title_end, echo, lead, opener
    cdef readonly double echo_match, lead_match

    @cython.locals(buckets="int[::1]", title_words=int, in_title=int, in_description=int,
                   position=int, bits=int)
    cdef compare_with_head(self)
    @cython.locals(start=int, fresh=int, position=int, slot=int)
    cdef int mark_words(self, str text, int bit)
    @cython.locals(match=double)
    cdef find_echo(self)
    cdef find_opening(self)
    @cython.locals(is_minor=bint)
    cdef hand_down_cues(self)
    @cython.locals(is_around=bint)
    cdef list[Box] meetings(self, int line)
