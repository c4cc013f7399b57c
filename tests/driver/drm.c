/* The functions of libdrm_amdgpu that the runtimes call, so that no DRM ioctl is made. A device's handle is its
 * descriptor. */
#include <stdint.h>
#include <string.h>
#include <unistd.h>

int amdgpu_device_initialize(int fd, uint32_t* major, uint32_t* minor, void** handle) {
  *major = 3;
  *minor = 57;
  *handle = (void*)(intptr_t)dup(fd);
  return 0;
}

int amdgpu_device_deinitialize(void* handle) { return close((int)(intptr_t)handle); }

int amdgpu_device_get_fd(void* handle) { return (int)(intptr_t)handle; }

const char* amdgpu_get_marketing_name(void* handle) {
  (void)handle;
  return "Fake AMD GPU";
}

int amdgpu_query_gpu_info(void* handle, void* info) {
  (void)handle;
  memset(info, 0, 416);       /* sizeof(struct amdgpu_gpu_info) */
  ((uint32_t*)info)[3] = 141; /* family_id: with 0, HIP 6 crashes; Vega does for every GPU */
  return 0;
}
