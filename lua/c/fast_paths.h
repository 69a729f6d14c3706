/*
** The commonest cases of what Lua's interpreter calls other files for, written in line. Each gives the result that Lua's
** own function would, and leaves every other case, and every error, to that function.
*/

#if !defined(count_step)
#define count_step() ((void)0)
#endif

#if defined(__GNUC__)
#define IN_LINE static inline __attribute__((always_inline))
#define prefetch(address) __builtin_prefetch(address)
#else
#define IN_LINE static inline
#define prefetch(address) ((void)(address))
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
#include "lgc.h"
#include "lstate.h"
#include "lstring.h"
#include "ltable.h"
#include "ltm.h"
#include "lvm.h"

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

/* The `__index` of an engine object is a C closure that begins with a table, whose functions are what it would give. */
IN_LINE const TValue *find_engine_method(lua_State *state, const TValue *object, const TString *name) {
  const TValue *index, *member;
  if (!ttisfulluserdata(object) || uvalue(object)->metatable == NULL || name->tt != LUA_VSHRSTR) return NULL;
  index = find_field(uvalue(object)->metatable, G(state)->tmname[TM_INDEX]);
  if (!ttisCclosure(index) || !ttistable(&clCvalue(index)->upvalue[0])) return NULL;
  member = find_field(hvalue(&clCvalue(index)->upvalue[0]), name);
  return ttisfunction(member) ? member : NULL;
}

IN_LINE const TValue *find_key(Table *table, const TValue *key) {
  return ttisshrstring(key) ? find_field(table, tsvalue(key)) : luaH_get(table, key);
}

/* A list of more objects than the cache holds is mostly walked in order, so the next few are asked for early. */
IN_LINE const TValue *item_of(const Table *list, lua_Unsigned place) {
  const TValue *item = &list->array[place];
  if (l_unlikely(list->alimit > 4096) && place + 8 < list->alimit && ttistable(item + 4)) {
    const Table *soon = hvalue(item + 4);
    prefetch(soon->node);
    prefetch(gnode(soon, sizenode(soon) / 2));
    prefetch(gnode(soon, sizenode(soon) - 1));
    if (iscollectable(item + 8)) prefetch(gcvalue(item + 8));
  }
  return item;
}

IN_LINE const TValue *find_item(Table *list, lua_Integer index) {
  return l_castS2U(index) - 1u < list->alimit ? item_of(list, l_castS2U(index) - 1u) : luaH_getint(list, index);
}

IN_LINE lua_Unsigned length_of(Table *list) {
  unsigned int limit = list->alimit;
  int ends_there = isrealasize(list) || (limit & (limit - 1)) == 0 ? isdummy(list) : isempty(&list->array[limit]);
  return limit > 0 && !isempty(&list->array[limit - 1]) && ends_there ? limit : luaH_getn(list);
}

/* For a table that has just been made. `fields` is 0 or a power of two. */
IN_LINE void size_new_table(lua_State *state, Table *table, unsigned int items, unsigned int fields) {
  Node *node;
  if (items > 0 || fields > 256) {
    luaH_resize(state, table, items, fields);
    return;
  }
  table->node = luaM_newvector(state, fields, Node);
  table->lastfree = table->node + fields;
  for (node = table->node; node < table->lastfree; node++) {
    gnext(node) = 0;
    setnilkey(node);
    setempty(gval(node));
  }
  while (fields >>= 1) table->lsizenode++;
}

IN_LINE void fill_slot(lua_State *state, Table *table, const TValue *key, const TValue *slot, TValue *value) {
  if (isabstkey(slot) && ttisshrstring(key) && !ttisnil(value) && !isdummy(table)) {
    Node *node = gnode(table, lmod(tsvalue(key)->hash, sizenode(table)));
    if (ttisnil(gval(node))) {
      setnodekey(state, node, key);
      luaC_barrierback(state, obj2gco(table), key);
      setobj2t(state, gval(node), value);
      return;
    }
  }
  luaH_finishset(state, table, key, slot, value);
}

/* Replaces a known function of plain numbers with its result, with no frame. Says whether it did. */
IN_LINE int work_out_math(lua_State *state, lua_CFunction function, StkId at, ptrdiff_t argument_count) {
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
    setobj(state, result, takes_second ? second : first);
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
  StkId to = frame->func.p, from = state->top.p - count, end = state->top.p;
  int wanted = frame->nresults;
  if (l_unlikely(state->hookmask || (wanted != count && wanted != LUA_MULTRET && wanted != 0))) {
    luaD_poscall(state, frame, count);
    return;
  }
  if (wanted != 0) {
    for (; from < end; from++, to++) setobjs2s(state, to, from);
  }
  state->top.p = to;
  state->ci = frame->previous;
}

IN_LINE int call_c_function(lua_State *state, lua_CFunction callee, StkId function, int wanted) {
  CallInfo *frame = state->ci->next;
  if (l_unlikely(frame == NULL || state->stack_last.p - state->top.p <= LUA_MINSTACK)) return 0;
  frame->func.p = function;
  frame->nresults = (short)wanted;
  frame->callstatus = CIST_C;
  frame->top.p = state->top.p + LUA_MINSTACK;
  state->ci = frame;
  end_call(state, frame, callee(state));
  return 1;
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
  if (state->hookmask) return luaD_precall(state, function, wanted);
  if (ttislcf(callee) && (wanted == 1 || wanted == LUA_MULTRET) &&
      work_out_math(state, fvalue(callee), function, state->top.p - function - 1)) {
    state->top.p = function + 1;
    return NULL;
  }
  if (ttisfunction(callee) &&
      call_c_function(state, ttislcf(callee) ? fvalue(callee) : clCvalue(callee)->f, function, wanted)) {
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
    const TValue *item = item_of(hvalue(list), l_castS2U(ivalue(index)));
    if (!isempty(item)) {
      setivalue(s2v(function), ivalue(index) + 1);
      setobj2s(state, function + 1, item);
      state->top.p = function + 2;
      return;
    }
  }
  luaD_call(state, function, wanted);
}

/* The interpreter asks with luaH_getstr only for a method call. */
#undef luaV_fastget
#define luaV_fastget(state, object, key, slot, get) \
  (ttistable(object) ? (slot = get(hvalue(object), key), !isempty(slot)) \
                     : (slot = beyond_tables_##get(state, object, key)) != NULL)
#define beyond_tables_luaH_getstr find_engine_method
#define beyond_tables_luaH_getshortstr(state, object, key) NULL
#define beyond_tables_luaH_get(state, object, key) NULL

#undef luaV_fastgeti
#define luaV_fastgeti(state, list, index, slot) \
  (ttistable(list) ? (slot = find_item(hvalue(list), (lua_Integer)(index)), !isempty(slot)) : (slot = NULL, 0))

#define luaH_getshortstr find_field
#define luaH_getstr(object, name) find_method(L, object, name)
#define luaH_get find_key
#define luaH_getn length_of
#define luaH_resize size_new_table
#define luaH_finishset fill_slot
#define luaD_precall begin_call
#define luaD_call step_loop
#define luaT_adjustvarargs place_frame
#define luaT_getvarargs take_extra_arguments
#undef luaD_poscall
#define luaD_poscall end_call
#endif
