/* Clang turns calls of these into WebAssembly's exceptions, with the help of runtime.c. */

typedef struct jump {
  void *invocation;
  unsigned label;
  struct {
    struct jump *jump;
    int value;
  } thrown;
} jmp_buf[1];

int setjmp(jmp_buf) __attribute__((returns_twice));
_Noreturn void longjmp(jmp_buf, int);
#define _setjmp setjmp
#define _longjmp longjmp
