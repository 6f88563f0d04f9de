from zhengwen.metadata.scanner cimport Scanner
from zhengwen.page.model cimport Block, Page

cdef Scanner _STEMS

cpdef bint _has_stem(str text)
cpdef bint _is_sign(str label)
