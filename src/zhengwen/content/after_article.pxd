from zhengwen.content.selection cimport Draft
from zhengwen.methods.clues cimport Clues
from zhengwen.page.model cimport Block, Box

cdef int _COMMENT, COUNT_LENGTH

cdef bint _announces_comments(Block block)
