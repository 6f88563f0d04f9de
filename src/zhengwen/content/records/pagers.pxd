from zhengwen.metadata.scanner cimport Scanner
from zhengwen.page.model cimport Block, Page

cdef Scanner _STEMS

cdef bint _has_stem(str text)
cdef bint _is_sign(str label)
