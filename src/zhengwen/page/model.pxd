cimport cython

from zhengwen.page.tokens cimport Tokens

@cython.final
@cython.no_gc
cdef class Template:
    cdef readonly int index, count, parents, latest_parent, years
    cdef readonly double length, link_length, prose, longest

cdef Template _NO_TEMPLATE

@cython.final
@cython.no_gc
cdef class Box:
    cdef public object element
    cdef public str tag, classes, names
    cdef public Box parent
    cdef public long long cues
    cdef public int index, end, first, last, context
    cdef public bint is_block, is_media, is_math, is_menu
    cdef readonly Box wider
    cdef readonly Template template
    cdef readonly int first_line, last_line, depth, tag_number, look, path, ordinal
    cdef readonly int token_start, token_end, years, media
    cdef readonly double votes, length, link_length, prose

    cpdef Box up(self)
    cpdef Box widen(self)

@cython.final
@cython.no_gc
cdef class Block:
    cdef public int index, kind, breaks, context, length, link_length
    cdef public Box box
    cdef public tuple[str, ...] pieces
    cdef public tuple[Box, ...] owners
    cdef public str text
    cdef readonly Box inner, item
    cdef readonly Template template, shape
    cdef readonly long long inner_cues
    cdef readonly int line, ordinal, token_start, token_end, words, cues, links, link_kind
    cdef readonly int media_before, media_inside, heading, copies, earlier_copies
    cdef readonly int stops, commas, colon_at, separators, opening, ending
    cdef readonly bint has_year, ends_sentence
    cdef readonly double prose, digits, capitals, wide

@cython.final
@cython.no_gc
cdef class Page:
    cdef public object markup, document, head, url, base_url
    cdef public list[Box] boxes, text_boxes
    cdef public list[Block] blocks, lines
    cdef readonly Tokens tokens
    cdef readonly int template_count
