/* Included by lua.h in each of Lua's sources. It takes from the C library whatever differs between systems. */

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Lua takes Windows for C89, and would then work out log2 and hexadecimal floats in ways of its own. */
#if defined(LUA_USE_C89)
#undef LUA_USE_C89
#define lua_strx2number(text, end) lua_str2number(text, end)
#define lua_number2strx(state, text, size, format, number) ((void)state, l_sprintf(text, size, format, (double)(number)))
#endif

/* These are rounded differently by each C library, and by one library on two processors. lib.rs has them. */
double portable_acos(double), portable_asin(double), portable_atan2(double, double), portable_cos(double),
    portable_cosh(double), portable_exp(double), portable_log(double), portable_log10(double), portable_log2(double),
    portable_pow(double, double), portable_sin(double), portable_sinh(double), portable_tan(double),
    portable_tanh(double);
#define acos portable_acos
#define asin portable_asin
#define atan2 portable_atan2
#define cos portable_cos
#define cosh portable_cosh
#define exp portable_exp
#define log portable_log
#define log10 portable_log10
#define log2 portable_log2
#define pow portable_pow
#define sin portable_sin
#define sinh portable_sinh
#define tan portable_tan
#define tanh portable_tanh

/* The sign of a NaN is the processor's choice, so it is never written. Lua formats one value at a time. */
static inline int portable_sprintf(char *text, size_t size, const char *format, ...) {
  va_list value;
  int length;
  va_start(value, format);
  if (strchr("aAeEfFgG", format[strlen(format) - 1])) {
    double number = va_arg(value, double);
    length = snprintf(text, size, format, isnan(number) ? fabs(number) : number);
  } else {
    length = vsnprintf(text, size, format, value);
  }
  va_end(value);
#if defined(_MSC_VER)
  /* Microsoft's library gives a bare %a all 13 digits. */
  if ((!strcmp(format, "%a") || !strcmp(format, "%A")) && strchr(text, '.')) {
    char *exponent = strpbrk(text, "pP"), *end = exponent;
    while (end[-1] == '0') end--;
    if (end[-1] == '.') end--;
    memmove(end, exponent, strlen(exponent) + 1);
    length = (int)strlen(text);
  }
#endif
  return length;
}
#undef l_sprintf
#define l_sprintf portable_sprintf

/* Lua's own seed for hashing strings comes from addresses and the clock, and shows in the order of `next`. */
#define luai_makeseed(state) 0x9e3779b9u

#if defined(__wasm__)
#include "web/polling.h"
#else
#include "tracing.h"
#endif
#include "fast_paths.h"
