cimport cython

from zhengwen.methods.clues cimport Clues
from zhengwen.methods.learned.table cimport Table, zeros
from zhengwen.methods.learned.words cimport Wording
from zhengwen.methods.learned.records.candidates cimport Candidate, Proposals
from zhengwen.page.model cimport Block, Box
from zhengwen.page.spelling cimport in_any_script
from zhengwen.vocabulary.names cimport cues_of

cdef int BOX, SAMPLE, NEAR, FARTHEST, TITLE_LENGTH, LABEL_LENGTH, _SUMS, _HEADING, _ANNOUNCING
cdef int _LENGTH, _MASS, _PROSE, _PAGE_PART
cdef long long _NAMING
cdef int[::1] _PLACES
cdef long long[::1] _OUTER_NAMES, _OWN_NAMES

@cython.final
cdef class Evidence:
    cdef readonly Proposals proposals
    cdef Clues clues
    cdef Wording wording
    cdef readonly list[Block] lines
    cdef dict addresses
    cdef double[::1] kind_chances, sums
    cdef Table table

    @cython.locals(sums="double[::1]", at=int, near=cython.longlong, is_title=bint, column=int)
    cdef add_up(self, double[::1] beliefs)
    cdef double total(self, int what, int first, int last) noexcept
    @cython.locals(count=int, longest=double, sizes="double[::1]", row=int, step=int, samples=int,
                   position=int, mass=double, kind=int)
    cpdef Table of_groups(self, list[list[Candidate]] groups)
    cdef double mass_in(self, int first, int last) noexcept
    cdef double length_of(self, Candidate candidate) noexcept
    @cython.locals(below=int, is_named=bint)
    cdef int lines_to_pager(self, int line)
    @cython.locals(cues=int, above=int)
    cdef put_announcement(self, int line)
    @cython.locals(length=double, what=int)
    cdef put_lines(self, int first, int last)
    @cython.locals(first=int, last=int, above=int, below=int, what=int, places=int, position=int)
    cdef put_sketch(self, Candidate candidate)
    @cython.locals(count=int, best=int, rivals="double[::1]", spans="double[::1]", number=int,
                   chance=double, line=int, row=int, position=int)
    cpdef Table of_members(self, list[list[Candidate]] groups, Table sketches, double[::1] chances, list likely)
    @cython.locals(before=Candidate, after=Candidate, first=int, last=int, start=int, end=int)
    cdef put_member(self, list[Candidate] group, int position)
    cdef put_edge(self, Block block, Box box)
    @cython.locals(address=str, slashes=int, digits=int, hyphens=int, character=Py_UCS4,
                   cues=cython.longlong)
    cdef put_address(self, Candidate member, Candidate neighbour)
    cdef put_rivals(self, Candidate member, list[Candidate] best, double[::1] rivals, double[::1] spans)

@cython.locals(count=int, same=int)
cdef double likeness(str ours, str theirs)
