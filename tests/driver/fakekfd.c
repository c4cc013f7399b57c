/* fakekfd: an LD_PRELOAD test double for the AMD KFD kernel driver.
 *
 * Enough for the real ROCr and HIP runtimes to list GPUs, load code, copy memory and
 * launch kernels. A kernel is logged and completed, never executed. 64-bit glibc only.
 *
 *   FAKEKFD_TOPOLOGY  directory standing in for the KFD sysfs topology
 *   FAKEKFD_LOG       a file that gets a line for each queue, copy and dispatch
 *   FAKEKFD_TRACE     if set, log redirected paths and ioctls to stderr
 *
 * Opening FILE fails with errno N if a file FILE.errno holds the number N
 * (chmod would not do: tests often run as root). With FILE.read_errno, fopen
 * succeeds and reading fails.
 */
#include "fakekfd.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <semaphore.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

/* The part of the KFD ABI used here. (<linux/kfd_ioctl.h> needs <drm/drm.h>,
 * which Debian 12 does not ship under that name.) */
enum {
  GET_VERSION = 0x01,
  CREATE_QUEUE = 0x02,
  DESTROY_QUEUE = 0x03,
  SET_MEMORY_POLICY = 0x04,
  GET_CLOCK_COUNTERS = 0x05,
  UPDATE_QUEUE = 0x07,
  CREATE_EVENT = 0x08,
  DESTROY_EVENT = 0x09,
  SET_EVENT = 0x0a,
  RESET_EVENT = 0x0b,
  WAIT_EVENTS = 0x0c,
  SET_SCRATCH_BACKING_VA = 0x11,
  GET_TILE_CONFIG = 0x12,
  SET_TRAP_HANDLER = 0x13,
  GET_PROCESS_APERTURES_NEW = 0x14,
  ACQUIRE_VM = 0x15,
  ALLOC_MEMORY_OF_GPU = 0x16,
  FREE_MEMORY_OF_GPU = 0x17,
  MAP_MEMORY_TO_GPU = 0x18,
  UNMAP_MEMORY_FROM_GPU = 0x19,
  SET_CU_MASK = 0x1a,
  SVM = 0x20,
  SET_XNACK_MODE = 0x21,
  AVAILABLE_MEMORY = 0x23,
};
struct version {
  uint32_t major, minor;
};
struct clocks {
  uint64_t gpu, cpu, system, frequency;
};
struct aperture {
  uint64_t lds[2], scratch[2], gpuvm[2];
  uint32_t gpu_id, pad;
};
struct mapping {
  uint64_t handle, gpu_ids;
  uint32_t count, done;
};
struct apertures {
  struct aperture* out;
  uint32_t count;
};

#define REAL(f) ((__typeof__(&(f)))dlsym(RTLD_NEXT, #f))
#define TRACE(...) (getenv("FAKEKFD_TRACE") ? fprintf(stderr, "fakekfd: " __VA_ARGS__) : 0)

int fail(int error) {
  errno = error;
  return -1;
}

/* The number at the start of a file, or -1. */
long read_number(const char* format, ...) {
  char path[PATH_MAX];
  long value = -1;
  va_list ap;
  va_start(ap, format);
  vsnprintf(path, sizeof path, format, ap);
  va_end(ap);
  FILE* file = REAL(fopen)(path, "re");
  if (!file) return -1;
  if (fscanf(file, "%ld", &value) != 1) value = -1;
  fclose(file);
  return value;
}

long node_setting(int node, const char* name) {
  return read_number("%s/nodes/%d/%s", getenv("FAKEKFD_TOPOLOGY"), node, name);
}

int node_of(uint32_t gpu_id) {
  long id;
  for (int node = 0; (id = node_setting(node, "gpu_id")) >= 0; node++)
    if (id == gpu_id) return node;
  return -1;
}

void record(const char* format, ...) {
  const char* path = getenv("FAKEKFD_LOG");
  FILE* file = path ? REAL(fopen)(path, "ae") : NULL; /* opened each time, so that a crash loses nothing */
  if (!file) return;
  va_list ap;
  va_start(ap, format);
  vfprintf(file, format, ap);
  va_end(ap);
  fputc('\n', file);
  fclose(file);
}

/* ---- Paths ---- */

static const struct {
  const char *from, *to;
} redirects[] = {
    {"/sys/devices/virtual/kfd/kfd/topology", ""},
    {"/sys/class/kfd/kfd/topology", ""},
    {"/sys/module/amdgpu", "/module"},
    {"/sys/bus/pci/devices", "/pci"},   /* or a real card would look like one that the driver did not take */
    {"/proc/modules", "/proc_modules"}, /* rocminfo 5.x runs lsmod */
    {"/dev/kfd", "/dev/kfd"},
    {"/dev/dri", "/dev/dri"},
};

/* The path to use instead, or NULL with errno set for an injected failure. */
static const char* redirect(const char* path, char buffer[PATH_MAX]) {
  const char* root = getenv("FAKEKFD_TOPOLOGY");
  for (size_t i = 0; root && i < sizeof redirects / sizeof *redirects; i++) {
    size_t n = strlen(redirects[i].from);
    if (strncmp(path, redirects[i].from, n) != 0 || (path[n] && path[n] != '/')) continue;
    TRACE("path %s\n", path);
    snprintf(buffer, PATH_MAX, "%s%s%s", root, redirects[i].to, path + n);
    long error = read_number("%s.errno", buffer);
    if (error <= 0) return buffer;
    errno = (int)error;
    return NULL;
  }
  return path;
}

/* A device is an empty memfd carrying this seal, which survives dup(). */
#define DEVICE_MARK F_SEAL_GROW
static int is_device(int fd) {
  int saved = errno, seals = fd < 0 ? -1 : fcntl(fd, F_GET_SEALS);
  errno = saved;
  return seals == DEVICE_MARK;
}

int open(const char* path, int flags, ...) {
  char buffer[PATH_MAX];
  va_list ap;
  va_start(ap, flags);
  mode_t mode = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(ap, mode_t) : 0;
  va_end(ap);
  const char* target = redirect(path, buffer);
  if (!target) return -1;
  if (target == path || (strcmp(path, "/dev/kfd") != 0 && !strstr(path, "/dev/dri/renderD")))
    return REAL(open)(target, flags, mode);
  if (access(target, F_OK)) return -1;
  int fd = memfd_create("fakekfd", MFD_CLOEXEC | MFD_ALLOW_SEALING);
  if (fd >= 0) fcntl(fd, F_ADD_SEALS, DEVICE_MARK);
  return fd;
}
int open64(const char*, int, ...) __attribute__((alias("open")));

static ssize_t failing_read(void* error, char* data, size_t size) {
  (void)data, (void)size;
  return fail((int)(intptr_t)error);
}

FILE* fopen(const char* path, const char* mode) {
  char buffer[PATH_MAX];
  if (!(path = redirect(path, buffer))) return NULL;
  long error = path == buffer ? read_number("%s.read_errno", path) : 0;
  if (error > 0) return fopencookie((void*)error, mode, (cookie_io_functions_t){.read = failing_read});
  return REAL(fopen)(path, mode);
}
FILE* fopen64(const char*, const char*) __attribute__((alias("fopen")));

DIR* opendir(const char* path) {
  char buffer[PATH_MAX];
  return (path = redirect(path, buffer)) ? REAL(opendir)(path) : NULL;
}

/* libhsakmt 5.x keeps performance counter state in /dev/shm: keep it out. */
sem_t* sem_open(const char* name, int flags, ...) {
  if (strstr(name, "hsakmt")) {
    errno = EACCES;
    return SEM_FAILED;
  }
  if (!(flags & O_CREAT)) return REAL(sem_open)(name, flags);
  va_list ap;
  va_start(ap, flags);
  mode_t mode = va_arg(ap, mode_t);
  unsigned value = va_arg(ap, unsigned);
  va_end(ap);
  return REAL(sem_open)(name, flags, mode, value);
}

/* ---- /dev/kfd and render nodes ---- */

void* mmap(void* address, size_t size, int prot, int flags, int fd, off_t offset) {
  if (!(flags & MAP_ANONYMOUS) && is_device(fd)) { /* device memory is just memory */
    flags = (flags & MAP_FIXED) | MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    prot |= PROT_READ | PROT_WRITE; /* the queues' threads must reach what the CPU may not */
    fd = -1;
    offset = 0;
  }
  return REAL(mmap)(address, size, prot, flags, fd, offset);
}
void* mmap64(void*, size_t, int, int, int, off64_t) __attribute__((alias("mmap")));

static int get_apertures(struct apertures* args) {
  uint32_t count = 0;
  long id;
  for (int node = 0; (id = read_number("%s/nodes/%d/gpu_id", getenv("FAKEKFD_TOPOLOGY"), node)) >= 0; node++) {
    if (id == 0) continue; /* a CPU */
    if (args->count && count == args->count) break;
    if (args->count)
      args->out[count] = (struct aperture){.gpu_id = id,
                                           .lds = {1ull << 48, (1ull << 48) + UINT32_MAX},
                                           .scratch = {2ull << 48, (2ull << 48) + UINT32_MAX},
                                           .gpuvm = {1 << 16, (1ull << 47) - 1}};
    count++;
  }
  args->count = count;
  return 0;
}

static int kfd_ioctl(unsigned long request, void* arg) {
  TRACE("ioctl 0x%02lx\n", _IOC_NR(request));
  switch (_IOC_NR(request)) { /* by number: argument structs grow between releases */
    case GET_VERSION:
      *(struct version*)arg = (struct version){1, 11};
      return 0;
    case GET_PROCESS_APERTURES_NEW:
      return get_apertures(arg);
    case GET_CLOCK_COUNTERS: {
      struct clocks* args = arg;
      struct timespec now;
      clock_gettime(CLOCK_BOOTTIME, &now);
      args->frequency = 1000000000;
      args->gpu = args->cpu = args->system = now.tv_sec * args->frequency + now.tv_nsec;
      return 0;
    }
    case ALLOC_MEMORY_OF_GPU:
      return allocate_memory(arg);
    case FREE_MEMORY_OF_GPU:
      return free_memory(arg);
    case MAP_MEMORY_TO_GPU: /* with `done` left at 0, ROCr loops for ever at exit, freeing scratch memory */
    case UNMAP_MEMORY_FROM_GPU:
      ((struct mapping*)arg)->done = ((struct mapping*)arg)->count;
      return 0;
    case AVAILABLE_MEMORY:
      *(uint64_t*)arg = 8ull << 30;
      return 0;
    case CREATE_EVENT:
      return create_event(arg);
    case DESTROY_EVENT:
      return destroy_event(*(uint32_t*)arg);
    case SET_EVENT:
    case RESET_EVENT:
      return set_event(*(uint32_t*)arg, _IOC_NR(request) == SET_EVENT);
    case WAIT_EVENTS:
      return wait_events(arg);
    case CREATE_QUEUE:
      return create_queue(arg);
    case DESTROY_QUEUE:
      return destroy_queue(*(uint32_t*)arg);
    case SET_XNACK_MODE: { /* negative is a query; the default is off */
      int32_t* enabled = arg;
      if (*enabled < 0)
        *enabled = 0;
      else if (*enabled && read_number("%s/xnack_allowed", getenv("FAKEKFD_TOPOLOGY")) != 1)
        return fail(EPERM);
      return 0;
    }
    case GET_TILE_CONFIG: /* HIP 5.2 aborts without it, in the image extension of ROCr */
    case ACQUIRE_VM:
    case SET_MEMORY_POLICY:
    case SET_SCRATCH_BACKING_VA:
    case SET_TRAP_HANDLER:
    case UPDATE_QUEUE:
    case SET_CU_MASK:
    case SVM:
      return 0;
    default:
      TRACE("ioctl 0x%02lx refused\n", _IOC_NR(request));
      return fail(EINVAL);
  }
}

int ioctl(int fd, unsigned long request, ...) {
  va_list ap;
  va_start(ap, request);
  void* arg = va_arg(ap, void*);
  va_end(ap);
  if (_IOC_TYPE(request) == 'K' && is_device(fd)) return kfd_ioctl(request, arg);
  return REAL(ioctl)(fd, request, arg);
}

/* ---- libdrm_amdgpu: a device handle is its descriptor ---- */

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
