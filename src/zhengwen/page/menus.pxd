cimport cython

cdef int SENTENCE_LENGTH

@cython.locals(length=int, wanted=int, may_hold_sentence=bint, text=str)
cpdef int judge_menu(element)
