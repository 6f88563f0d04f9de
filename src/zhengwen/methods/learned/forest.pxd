cimport cython

from zhengwen.methods.learned.table cimport Table

cdef int TILE

@cython.final
cdef class Forest:
    cdef int[::1] roots, depths, features, children
    cdef float[::1] thresholds, values
    cdef int width

    @cython.locals(size=int, sound=bint, tree=int, node=int, reach=int)
    cdef check(self)
    @cython.locals(cells="float[::1]", features="int[::1]", children="int[::1]",
                   thresholds="float[::1]", nodes="int[::1]", starts="long long[::1]",
                   totals="double[::1]", tile=int, count=int, slot=Py_ssize_t, tree=int, _=int,
                   node=int, is_above=int)
    cpdef predict(self, Table table, int[::1] lines, double[::1] results)
