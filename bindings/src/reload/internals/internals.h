/* What hot reload needs from LuaJIT and its public API does not give. Only std-lua calls these.
 *
 * They hand two kinds of LuaJIT's own objects to Lua as values, which the collector handles like any
 * other: prototypes ("proto", a function's code) and upvalues ("upval", called cells here). The JIT
 * compiler knows neither, so code that holds them runs with it off. */

#ifndef NEAP_INTERNALS_H
#define NEAP_INTERNALS_H

#include "lauxlib.h"
#include "lua.h"

#include "lj_bc.h"
#include "lj_frame.h"
#include "lj_gc.h"
#include "lj_obj.h"
#include "lj_state.h"
#include "lj_tab.h"

extern const luaL_Reg neap_closure_functions[], neap_heap_functions[], neap_trace_functions[];

GCfunc *neap_new_closure(lua_State *L, GCproto *proto, GCRef environment, const GCRef *cells);

/* An argument of one type (LJ_TPROTO, ...), or an error. */
static inline GCobj *check_object(lua_State *L, int index, uint32_t type) {
  TValue *value = L->base + index - 1;
  if (value >= L->top || itype(value) != type) luaL_argerror(L, index, "wrong type");
  return gcV(value);
}

static inline void set_object(lua_State *L, TValue *value, void *object) {
  setgcV(L, value, (GCobj *)object, ~(uint32_t)((GCobj *)object)->gch.gct);
}

static inline void push_object(lua_State *L, void *object) {
  set_object(L, L->top, object);
  incr_top(L);
}

/* `table[object]`, with no metamethods. */
static inline cTValue *look_up(lua_State *L, GCtab *table, void *object) {
  TValue key;
  set_object(L, &key, object);
  return lj_tab_get(L, table, &key);
}

/* `set[object] = true`. It runs no step of the collector, so it is safe during a walk of the heap. */
static inline void add_to_set(lua_State *L, GCtab *set, void *object) {
  TValue key;
  set_object(L, &key, object);
  setboolV(lj_tab_set(L, set, &key), 1);
  lj_gc_anybarriert(L, set);
}

/* The frames of a thread, from the innermost outward. */
#define FOR_EACH_FRAME(frame, thread) \
  for (frame = (thread)->base - 1; frame > tvref((thread)->stack) + LJ_FR2; frame = frame_prev(frame))

#endif
