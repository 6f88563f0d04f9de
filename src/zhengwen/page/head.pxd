cimport cython

@cython.final
cdef class Head:
    cdef readonly str title, canonical, base, charset
    cdef readonly dict meta
    cdef readonly list json_ld, scripts

    cdef add_meta(self, meta)
