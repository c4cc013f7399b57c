// NAME makes its symbols differ from another copy's. With FAULT, gfx950 gets a kernel of another name than the host
// asks for. MANY adds enough kernels that clang registers them in a function of their own, and with
// FAULT_IN_MANY gfx950 gets other ones in their place.
#define PASTE(a, b) a##b
#define NAMED(a, b) PASTE(a, b)

struct fnuz {};
struct ocp {};
#if defined(FAULT) && defined(__gfx950__)
using fp8 = ocp;
#else
using fp8 = fnuz;
#endif

template <class T>
__global__ void scale(T*) {}
extern "C" __global__ void NAMED(plain_, NAME)(int* p) { *p = 1; }
static __global__ void hidden(int* p) { *p = 2; }
__device__ int NAMED(variable_, NAME);

template <int N>
__global__ void numbered(int* p) {
  *p = N;
}
template <int... N>
static void launch_numbered(int* p) {
#if defined(FAULT_IN_MANY) && defined(__gfx950__)
  (numbered<N + 100><<<1, 1>>>(p), ...);
#else
  (numbered<N><<<1, 1>>>(p), ...);
#endif
}

void NAMED(run_, NAME)(int* p) {
  scale<fp8><<<1, 1>>>(nullptr);
  hidden<<<1, 1>>>(p);
#ifdef MANY
  launch_numbered<0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19>(p);
#endif
}
