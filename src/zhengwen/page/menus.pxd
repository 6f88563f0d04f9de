cimport cython

@cython.locals(links=int, texts=list, text=str)
cpdef int judge_menu(element)
