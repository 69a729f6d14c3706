/*
** A page has no second thread or signal with which to stop an endless loop, and a standing hook halves Lua's speed.
** So Lua counts its own jumps, its calls and the steps of its libraries' loops, and lets lib.rs look at the clock now
** and then. Each count is added to a macro that Lua uses at such a place.
*/

extern int steps_until_poll;
void poll_and_count_again(void);
#define count_step() (__builtin_expect(--steps_until_poll < 0, 0) ? poll_and_count_again() : (void)0)

#if defined(lvm_c)
#include "lopcodes.h"
#undef GETARG_sJ
#define GETARG_sJ(i) (count_step(), getarg(i, POS_sJ, SIZE_sJ) - OFFSET_sJ)
#undef GETARG_Bx
#define GETARG_Bx(i) (count_step(), getarg(i, POS_Bx, SIZE_Bx))

#elif defined(ldo_c)
#include "llimits.h"
#undef condmovestack
#define condmovestack(state, before, after) count_step()

#elif defined(ltablib_c)
#define lua_geti(state, index, key) (count_step(), lua_geti(state, index, key))

#elif defined(lstrlib_c)
#undef l_unlikely
#define l_unlikely(condition) (count_step(), luai_unlikely(condition))
#endif
