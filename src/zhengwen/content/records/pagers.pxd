from zhengwen.metadata.scanner cimport Scanner
from zhengwen.page.model cimport Block, Page

cdef Scanner _STEMS
