cimport cython

from zhengwen.methods.learned.table cimport Table

@cython.final
cdef class Forest:
    cdef unsigned short[::1] features
    cdef float[::1] thresholds, values
    cdef int depth, width

    @cython.locals(lines="int[::1]", line=int)
    cpdef chances(self, Table table)
    @cython.locals(cells="float[::1]", features="unsigned short[::1]", thresholds="float[::1]",
                   values="float[::1]", starts="Py_ssize_t[8]", nodes="Py_ssize_t[8]",
                   totals="double[8]", depth=int, count=Py_ssize_t, leaves=Py_ssize_t,
                   first=Py_ssize_t, lane=int, tree=Py_ssize_t, base=Py_ssize_t, _=int,
                   node=Py_ssize_t, feature=float, odds=double)
    cpdef predict(self, Table table, int[::1] lines, double[::1] results)
