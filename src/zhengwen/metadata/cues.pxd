cimport cython

from zhengwen.metadata.scanner cimport Scanner
from zhengwen.page.model cimport Block, Box

cdef Scanner _NAMES, _WORDS
cdef int _TOPIC, MAX_NAMES_LENGTH, EDGE_LENGTH

@cython.locals(bits=int, name=str)
cpdef int box_cues(Box box)
@cython.locals(bits=int, length=Py_ssize_t)
cpdef int wording(Block block)
