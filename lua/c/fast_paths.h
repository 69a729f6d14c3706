/*
** The commonest cases of what Lua's interpreter calls other files for, written in line. Each gives the result that Lua's
** own function would, and leaves every other case, and every error, to that function.
*/

#if !defined(count_step)
#define count_step() ((void)0)
#endif

#if defined(__GNUC__)
#define IN_LINE static inline __attribute__((always_inline))
#else
#define IN_LINE static inline
#endif

/* The library functions that the interpreter knows by their addresses. */
typedef struct {
  lua_CFunction floor, sqrt, abs, min, max, ceil, sin, cos;
} KnownMath;
extern const KnownMath known_math;
extern const lua_CFunction known_ipairs_step;

#if defined(lmathlib_c)
static int math_floor(lua_State *), math_sqrt(lua_State *), math_abs(lua_State *), math_min(lua_State *),
    math_max(lua_State *), math_ceil(lua_State *), math_sin(lua_State *), math_cos(lua_State *);
const KnownMath known_math = {math_floor, math_sqrt, math_abs, math_min, math_max, math_ceil, math_sin, math_cos};

#elif defined(lbaselib_c)
static int ipairsaux(lua_State *);
const lua_CFunction known_ipairs_step = ipairsaux;

#elif defined(lvm_c)
#include "ldo.h"
#include "lstate.h"
#include "lstring.h"
#include "ltable.h"
#include "ltm.h"

/* Games wrap positions that are mostly in range already, and fmod is slow. */
#undef luai_nummod
#define luai_nummod(state, a, b, rest) \
  { \
    (void)state; \
    (rest) = (a) >= 0 && (a) < (b) ? (a) : fmod(a, b); \
    if ((rest) > 0 ? (b) < 0 : (rest) < 0 && (b) > 0) (rest) += (b); \
  }

/* Compilers expect a test for equality to fail, and so would put what games mostly do out of line. */
#undef ttistable
#define ttistable(value) l_likely(checktag(value, ctb(LUA_VTABLE)))
#undef ttisfloat
#define ttisfloat(value) l_likely(checktag(value, LUA_VNUMFLT))
#undef isempty
#define isempty(value) l_unlikely(ttisnil(value))

static const TValue no_such_key = {ABSTKEYCONSTANT};

IN_LINE const TValue *find_field(const Table *table, const TString *name) {
  const Node *node = gnode(table, lmod(name->hash, sizenode(table)));
  while (l_unlikely(!keyisshrstr(node) || keystrval(node) != name)) {
    if (gnext(node) == 0) return &no_such_key;
    node += gnext(node);
  }
  return gval(node);
}

/* It also looks in the object's class. A miss gives the object's own empty slot, from which Lua starts again. */
IN_LINE const TValue *find_method(lua_State *state, Table *object, TString *name) {
  const TValue *own, *class, *shared;
  if (l_unlikely(name->tt != LUA_VSHRSTR)) return luaH_getstr(object, name);
  own = find_field(object, name);
  if (!isempty(own) || object->metatable == NULL) return own;
  class = find_field(object->metatable, G(state)->tmname[TM_INDEX]);
  if (!ttistable(class)) return own;
  shared = find_field(hvalue(class), name);
  return isempty(shared) ? own : shared;
}

IN_LINE const TValue *find_key(Table *table, const TValue *key) {
  return ttisshrstring(key) ? find_field(table, tsvalue(key)) : luaH_get(table, key);
}

IN_LINE lua_Unsigned length_of(Table *list) {
  unsigned int limit = list->alimit;
  int ends_there = isrealasize(list) || (limit & (limit - 1)) == 0 ? isdummy(list) : isempty(&list->array[limit]);
  return limit > 0 && !isempty(&list->array[limit - 1]) && ends_there ? limit : luaH_getn(list);
}

/* Replaces a known function of plain numbers with its result, with no frame. Says whether it did. */
IN_LINE int work_out_math(lua_CFunction function, StkId at, ptrdiff_t argument_count) {
  TValue *result = s2v(at);
  const TValue *first = s2v(at + 1), *second = s2v(at + 2);
  if (argument_count == 1 && ttisfloat(first)) {
    lua_Number x = fltvalue(first);
    if (function == known_math.floor && fabs(x) < 0x1p62) {
      setivalue(result, (lua_Integer)x - (x < (lua_Number)(lua_Integer)x));
    } else if (function == known_math.sqrt && x >= 0) {
      setfltvalue(result, sqrt(x));
    } else if (function == known_math.abs) {
      setfltvalue(result, fabs(x));
    } else if (function == known_math.sin) {
      setfltvalue(result, sin(x));
    } else if (function == known_math.cos) {
      setfltvalue(result, cos(x));
    } else if (function == known_math.ceil && fabs(x) < 0x1p62) {
      setivalue(result, (lua_Integer)x + (x > (lua_Number)(lua_Integer)x));
    } else {
      return 0;
    }
    return 1;
  }
  if (argument_count == 1 && ttisinteger(first)) {
    lua_Integer n = ivalue(first);
    if (function != known_math.floor && (function != known_math.abs || n == LUA_MININTEGER)) return 0;
    setivalue(result, function == known_math.abs && n < 0 ? -n : n);
    return 1;
  }
  if (argument_count == 2 && (function == known_math.min || function == known_math.max)) {
    const TValue *low = function == known_math.min ? second : first, *high = low == first ? second : first;
    int takes_second;
    if (ttisfloat(low) && ttisfloat(high)) {
      takes_second = fltvalue(low) < fltvalue(high);
    } else if (ttisinteger(low) && ttisinteger(high)) {
      takes_second = ivalue(low) < ivalue(high);
    } else {
      return 0;
    }
    result->value_ = (takes_second ? second : first)->value_;
    settt_(result, rawtt(first));
    return 1;
  }
  return 0;
}

/*
** Every function of a watched game is variadic. Lua moves such a frame above its extra arguments, and back by this count
** and the parameters. With none, the frame can stay where it is.
*/
#define STAYS_IN_PLACE(code) (-(code)->numparams - 1)

IN_LINE void take_extra_arguments(lua_State *state, CallInfo *frame, StkId to, int wanted) {
  if (frame->u.l.nextraargs >= 0) {
    luaT_getvarargs(state, frame, to, wanted);
    return;
  }
  if (wanted < 0) state->top.p = to;
  while (wanted-- > 0) setnilvalue(s2v(to++));
}

IN_LINE void end_call(lua_State *state, CallInfo *frame, int count) {
  StkId result = frame->func.p;
  int gives_one = count == 1 && (frame->nresults == 1 || frame->nresults == LUA_MULTRET);
  if (l_likely(!state->hookmask) && (gives_one || frame->nresults == 0)) {
    if (gives_one) {
      s2v(result)->value_ = s2v(state->top.p - 1)->value_;
      settt_(s2v(result++), rawtt(s2v(state->top.p - 1)));
    }
    state->top.p = result;
    state->ci = frame->previous;
  } else {
    luaD_poscall(state, frame, count);
  }
}

IN_LINE CallInfo *begin_call(lua_State *state, StkId function, int wanted) {
  const TValue *callee = s2v(function);
  count_step();
  if (ttisLclosure(callee)) {
    const Proto *code = clLvalue(callee)->p;
    StkId last_parameter = function + code->numparams;
    CallInfo *frame = state->ci->next;
    if (l_unlikely(frame == NULL || state->stack_last.p - state->top.p <= code->maxstacksize)) {
      return luaD_precall(state, function, wanted);
    }
    frame->func.p = function;
    frame->nresults = (short)wanted;
    frame->callstatus = 0;
    frame->top.p = function + 1 + code->maxstacksize;
    frame->u.l.savedpc = code->code;
    while (l_unlikely(state->top.p <= last_parameter)) setnilvalue(s2v(state->top.p++));
    if (code->is_vararg && state->top.p == last_parameter + 1 && !state->hookmask) {
      frame->u.l.nextraargs = STAYS_IN_PLACE(code);
      frame->u.l.savedpc++;
    }
    return state->ci = frame;
  }
  if (ttislcf(callee) && (wanted == 1 || wanted == LUA_MULTRET) && !state->hookmask &&
      work_out_math(fvalue(callee), function, state->top.p - function - 1)) {
    state->top.p = function + 1;
    return NULL;
  }
  return luaD_precall(state, function, wanted);
}

/* For a variadic function that was begun in another way: by a tail call, as a metamethod or by the engine. */
IN_LINE void place_frame(lua_State *state, int parameter_count, CallInfo *frame, const Proto *code) {
  if (state->top.p == frame->func.p + parameter_count + 1) {
    frame->u.l.nextraargs = STAYS_IN_PLACE(code);
  } else {
    luaT_adjustvarargs(state, parameter_count, frame, code);
  }
}

/* The interpreter calls luaD_call only for the step of a generic `for`. */
IN_LINE void step_loop(lua_State *state, StkId function, int wanted) {
  const TValue *iterator = s2v(function), *list = s2v(function + 1), *index = s2v(function + 2);
  if (ttislcf(iterator) && fvalue(iterator) == known_ipairs_step && wanted == 2 && ttistable(list) &&
      ttisinteger(index) && l_castS2U(ivalue(index)) < hvalue(list)->alimit) {
    const TValue *item = &hvalue(list)->array[ivalue(index)];
    if (!isempty(item)) {
      setivalue(s2v(function), ivalue(index) + 1);
      s2v(function + 1)->value_ = item->value_;
      settt_(s2v(function + 1), rawtt(item));
      state->top.p = function + 2;
      return;
    }
  }
  luaD_call(state, function, wanted);
}

#define luaH_getshortstr find_field
#define luaH_getstr(object, name) find_method(L, object, name)
#define luaH_get find_key
#define luaH_getn length_of
#define luaD_precall begin_call
#define luaD_call step_loop
#define luaT_adjustvarargs place_frame
#define luaT_getvarargs take_extra_arguments
#undef luaD_poscall
#define luaD_poscall end_call
#endif
