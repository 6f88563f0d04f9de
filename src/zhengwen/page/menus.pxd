cimport cython

cdef int SENTENCE_LENGTH
cdef object Text

@cython.locals(length=int, wanted=int, may_hold_sentence=bint, text=str)
cpdef int judge_menu(element)
@cython.locals(text=str, is_sentence=bint)
cdef bint _has_unlinked_sentence(element)
