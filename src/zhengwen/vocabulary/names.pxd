cimport cython

from zhengwen.vocabulary.lexicon cimport Lexicon, mix

cdef int LONGEST, _SEED
cdef Lexicon _MODIFIERS, _WORDS, _CLASSES

@cython.locals(cues=cython.longlong, of_name=cython.longlong, word=int, before=int, words=int,
               code=int, character=Py_UCS4, is_void=bint, is_capital=bint, is_letter=bint)
cpdef long long cues_of(str names)
@cython.locals(hints=int, name=int, code=int, character=Py_UCS4)
cpdef int hints_of(str classes)
