cimport cython

from zhengwen.page.model cimport Box
from zhengwen.page.text cimport tidy
from zhengwen.vocabulary.names cimport cues_of, hints_of

cdef int ARIA_HIDDEN, ARTICLE_BODY, CENTERED, LINK, HIDING, MAYBE_HIDING, NAMES_KIND, PAGE_ANCHOR
cdef object _attribute
cdef dict BY_ROLE, _BY_ATTRIBUTE
cdef frozenset NAMING_ATTRIBUTES, _READ_ATTRIBUTES
cdef tuple _DECLARATIONS

@cython.final
cdef class _ClassList:
    cdef str classes
    cdef long long cues
    cdef int hints

@cython.final
cdef class AttributeReader:
    cdef str task
    cdef dict[str, _ClassList] known_classes
    cdef dict known_styles

    @cython.locals(unread=int, hints=int, classes=str, target=str)
    cdef int read(self, Box box)
    @cython.locals(bits=int, hints=int)
    cdef int read_attribute(self, Box box, str name, str value)

@cython.locals(hints=int, hint=int, declaration=str)
cdef int _style_hints(str style)
