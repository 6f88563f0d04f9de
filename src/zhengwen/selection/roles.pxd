cimport cython

from zhengwen.outline.build cimport Outline
from zhengwen.outline.units cimport Row

cdef int LINE_LENGTH, BYLINE_REACH, TEASER_LENGTH
cdef int _CHROME, _IN_CAPTION, _CAPTION, _COMMENT, _RELATED, _BYLINE, _CREDIT, _MENU
cdef int _IS_BODY, _IS_HEADLINE, _IS_BYLINE, _IS_CAPTION
cdef int _IS_CREDIT, _IS_RELATED, _IS_COMMENT, _IS_FURNITURE
cdef tuple _ROLES

@cython.locals(scores=list, kept=list, roles=list, reasons=list, line=int, row=Row)
cpdef tuple first_verdicts(Outline outline, scoring)
@cython.locals(named=int, is_line=bint, is_near=bint, is_teaser=bint)
cdef int role_number(Row row, int rows_after_headline)
