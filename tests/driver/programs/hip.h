/* Calls into a HIP runtime that is loaded by name, so that one build serves every release and needs no HIP header. */
#pragma once
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

enum { FAILED = 1, BAD_USAGE = 2 };

/* With no exit handlers: a runtime that has failed can hang as it shuts down. */
static inline void require(bool holds, int status, const char* complaint) {
  if (holds) return;
  fprintf(stderr, "%s\n", complaint);
  _exit(status);
}

static inline void load_library(const char* name) {
  const void* library = dlopen(name, RTLD_NOW | RTLD_GLOBAL);
  require(library, BAD_USAGE, library ? "" : dlerror());
}

static inline void* hip_function(const char* name) {
  void* function = dlsym(RTLD_DEFAULT, name);
  require(function, BAD_USAGE, name);
  return function;
}

static inline void require_success(const char* name, int error) {
  if (error == 0) return;
  const char* (*error_name)(int) = hip_function("hipGetErrorName");
  fprintf(stderr, "%s: %s\n", name, error_name(error));
  _exit(FAILED);
}

/* HIP(hipFree, (void*), memory) calls that function, whose parameters have those types, and exits if it fails. */
// NOLINTNEXTLINE(bugprone-macro-parentheses): `types` is a list of parameters
#define HIP(name, types, ...) require_success(#name, ((int(*) types)hip_function(#name))(__VA_ARGS__))
