/* What Lua needs in a page, beyond the parts of WASI's C library that make no system call. */

#include <errno.h>
#include <stddef.h>
#include "setjmp.h"

/* The calls that Clang's -wasm-enable-sjlj makes, and the tag that it catches. */
__asm__(".globl __c_longjmp\n.tagtype __c_longjmp i32\n__c_longjmp:");

void __wasm_setjmp(struct jump *jump, unsigned label, void *invocation) {
  jump->invocation = invocation;
  jump->label = label;
}

unsigned __wasm_setjmp_test(struct jump *jump, void *invocation) {
  return jump->invocation == invocation ? jump->label : 0;
}

void __wasm_longjmp(struct jump *jump, int value) {
  jump->thrown.jump = jump;
  jump->thrown.value = value ? value : 1;
  __builtin_wasm_throw(1, &jump->thrown);
}

/* Rust's allocator owns the memory, and Lua uses it. The C library asks only on its way to files and locales. */
void *malloc(size_t size) { (void)size; return NULL; }
void *calloc(size_t count, size_t size) { (void)count, (void)size; return NULL; }
void *realloc(void *block, size_t size) { (void)block, (void)size; return NULL; }
void free(void *block) { (void)block; }
void *__libc_malloc(size_t size) __attribute__((alias("malloc")));
void *__libc_calloc(size_t count, size_t size) __attribute__((alias("calloc")));
void __libc_free(void *block) __attribute__((alias("free")));

/* The sandbox replaces every function of Lua's that would come to these. */
void *fopen(const char *path, const char *mode) { (void)path, (void)mode; errno = ENOSYS; return NULL; }
void *freopen(const char *path, const char *mode, void *file) { (void)file; return fopen(path, mode); }
long long time(long long *now) { (void)now; return 0; }
unsigned arc4random(void) { return 0; }
int __stdio_close(void *file) { (void)file; return -1; }
size_t __stdio_read(void *file, void *bytes, size_t size) { (void)file, (void)bytes, (void)size; return 0; }
size_t __stdio_write(void *file, const void *bytes, size_t size) { (void)file, (void)bytes; return size; }
size_t __stdout_write(void *file, const void *bytes, size_t size) __attribute__((alias("__stdio_write")));
long long __stdio_seek(void *file, long long offset, int from) { (void)file, (void)offset, (void)from; return -1; }
