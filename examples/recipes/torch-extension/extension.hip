#include <torch/extension.h>

PYBIND11_MODULE(TORCH_EXTENSION_NAME, module) {
#ifdef HAS_OCP_FP8
  module.attr("has_ocp_fp8") = true;
#else
  module.attr("has_ocp_fp8") = false;
#endif
}
