/* The functions of libc that the driver replaces. They lead the runtimes to the topology folder and to kfd_ioctl(). */
#include "fakekfd.h"

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <semaphore.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

/* ---- The real ones ---- */

static struct libc {
  __typeof__(open)* open;
  __typeof__(fopen)* fopen;
  __typeof__(opendir)* opendir;
  __typeof__(sem_open)* sem_open;
  __typeof__(mmap)* mmap;
  __typeof__(ioctl)* ioctl;
} real;

/* Not at each call: dlsym() waits for any dlopen() to end, whose constructors may be waiting for this very thread. */
__attribute__((constructor)) static void find_libc(void) {
  if (real.open) return;
  real = (struct libc){dlsym(RTLD_NEXT, "open"),     dlsym(RTLD_NEXT, "fopen"), dlsym(RTLD_NEXT, "opendir"),
                       dlsym(RTLD_NEXT, "sem_open"), dlsym(RTLD_NEXT, "mmap"),  dlsym(RTLD_NEXT, "ioctl")};
}

static const struct libc* libc(void) {
  find_libc(); /* other libraries' constructors run before ours */
  return &real;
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

/* The path to use instead, or NULL with errno set if FILE.errno asks for a failure. chmod would not do for that:
 * tests often run as root. */
static const char* redirect(const char* path, char buffer[PATH_MAX]) {
  const char* root = topology_folder();
  for (size_t i = 0; root && i < sizeof redirects / sizeof *redirects; i++) {
    size_t n = strlen(redirects[i].from);
    if (strncmp(path, redirects[i].from, n) != 0 || (path[n] && path[n] != '/')) continue;
    trace("path %s", path);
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
static bool is_device(int fd) {
  int saved = errno;
  int seals = fd < 0 ? -1 : fcntl(fd, F_GET_SEALS);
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
    return libc()->open(target, flags, mode);
  if (access(target, F_OK)) return -1;
  int fd = memfd_create("fakekfd", MFD_CLOEXEC | MFD_ALLOW_SEALING);
  if (fd >= 0) fcntl(fd, F_ADD_SEALS, DEVICE_MARK);
  return fd;
}
int open64(const char*, int, ...) __attribute__((alias("open")));

// NOLINTNEXTLINE(readability-non-const-parameter): fopencookie() gives its type
static ssize_t failing_read(void* error, char* data, size_t size) {
  (void)data, (void)size;
  return fail((int)(intptr_t)error);
}

FILE* fopen(const char* path, const char* mode) {
  char buffer[PATH_MAX];
  path = redirect(path, buffer);
  if (!path) return NULL;
  long error = path == buffer ? read_number("%s.read_errno", path) : 0;
  if (error > 0) return fopencookie((void*)error, mode, (cookie_io_functions_t){.read = failing_read});
  return libc()->fopen(path, mode);
}
FILE* fopen64(const char*, const char*) __attribute__((alias("fopen")));

DIR* opendir(const char* path) {
  char buffer[PATH_MAX];
  path = redirect(path, buffer);
  return path ? libc()->opendir(path) : NULL;
}

/* libhsakmt 5.x keeps performance counter state in /dev/shm: keep it out. */
sem_t* sem_open(const char* name, int flags, ...) {
  if (strstr(name, "hsakmt")) {
    errno = EACCES;
    return SEM_FAILED;
  }
  if (!(flags & O_CREAT)) return libc()->sem_open(name, flags);
  va_list ap;
  va_start(ap, flags);
  mode_t mode = va_arg(ap, mode_t);
  unsigned value = va_arg(ap, unsigned);
  va_end(ap);
  return libc()->sem_open(name, flags, mode, value);
}

/* ---- /dev/kfd and render nodes ---- */

void* mmap(void* address, size_t size, int prot, int flags, int fd, off_t offset) {
  if (!(flags & MAP_ANONYMOUS) && is_device(fd)) { /* device memory is just memory */
    flags = (flags & MAP_FIXED) | MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    prot |= PROT_READ | PROT_WRITE; /* the queues' threads must reach what the CPU may not */
    fd = -1;
    offset = 0;
  }
  return libc()->mmap(address, size, prot, flags, fd, offset);
}
void* mmap64(void*, size_t, int, int, int, off64_t) __attribute__((alias("mmap")));

int ioctl(int fd, unsigned long request, ...) {
  va_list ap;
  va_start(ap, request);
  void* data = va_arg(ap, void*);
  va_end(ap);
  if (_IOC_TYPE(request) == 'K' && is_device(fd)) return kfd_ioctl(_IOC_NR(request), data);
  return libc()->ioctl(fd, request, data);
}
