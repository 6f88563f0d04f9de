cimport cython

@cython.final
@cython.no_gc
cdef class Group:
    cdef readonly int count, parents, latest_parent, years
    cdef readonly double length, link_length, prose, longest, wording, belief

@cython.final
@cython.no_gc
cdef class Node:
    cdef public Node parent, wider, item, meeting, lead_meeting
    cdef readonly Group group
    cdef readonly int depth, tag, ordinal, path, first, last, token_start, token_end
    cdef readonly int cues, outer_cues, media, elements, look, years
    cdef readonly double votes, length, link_length, prose, holds, pure, wording, belief
    cdef readonly double least_holds, least_holds_share, most_pure, most_pure_share

@cython.final
@cython.no_gc
cdef class Row:
    cdef readonly Node node, holder
    cdef readonly Group group, shape
    cdef readonly int block, ordinal, token_start, token_end, context, cues, inner_cues
    cdef readonly int links, link_kind, pieces, breaks, media_before, media_inside, heading
    cdef readonly int stops, commas, colon_at, separators, opening, ending, copies, earlier_copies
    cdef readonly bint starts_linked, has_year, ends_sentence
    cdef readonly double length, link_length, prose, digits, capitals, wide
    cdef readonly double in_title, of_title, in_description, wording, edge_wording, belief
