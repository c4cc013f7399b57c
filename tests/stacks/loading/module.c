// An extension module, _C, for any Python. It calls the function CALLS.
#define Py_LIMITED_API 0x03090000
#include <Python.h>

void CALLS(void);

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_C"};

PyMODINIT_FUNC PyInit__C(void) {
  CALLS();
  return PyModule_Create(&definition);
}
