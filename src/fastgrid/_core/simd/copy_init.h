/* How Python enters the copy of a module for one vector width. setup.py names the two functions.

   Even to import a copy runs its instructions, so this asks first, by calls that need none of them. */

PyMODINIT_FUNC FG_COPY_INIT(void) {
    PyObject *call = PyImport_ImportModule("fastgrid._core.base.call");
    if (call == NULL) return NULL;
    PyObject *allowed = PyObject_CallMethod(call, "require_vector_bits", "i", FG_COPY_BITS);
    Py_DECREF(call);
    if (allowed == NULL) return NULL;
    Py_DECREF(allowed);
    return FG_CYTHON_INIT();
}
