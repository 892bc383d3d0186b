/* Prototypes, cells, and closures made from the two. std-lua/reload/internals.lua describes each function. */

#include "internals.h"

#include "lj_debug.h"

static GCproto *check_proto(lua_State *L, int index) { return gco2pt(check_object(L, index, LJ_TPROTO)); }

static GCupval *check_cell(lua_State *L, int index) { return gco2uv(check_object(L, index, LJ_TUPVAL)); }

static GCfunc *check_closure(lua_State *L, int index) {
  GCfunc *closure = gco2func(check_object(L, index, LJ_TFUNC));
  luaL_argcheck(L, isluafunc(closure), index, "not a Lua function");
  return closure;
}

static int proto_of(lua_State *L) {
  GCfunc *function = gco2func(check_object(L, 1, LJ_TFUNC));
  /* Some standard functions, such as table.remove, are bytecode with no source. */
  if (isluafunc(function) && funcproto(function)->firstline != ~(BCLine)0) {
    push_object(L, funcproto(function));
  } else {
    lua_pushnil(L);
  }
  return 1;
}

/* The compiler's limit on nesting bounds the recursion. */
static void append_children(lua_State *L, GCproto *proto, int is_deep, int *count) {
  ptrdiff_t index;
  for (index = 1; index <= (ptrdiff_t)proto->sizekgc; index++) {
    GCobj *constant = proto_kgc(proto, -index);
    if (constant->gch.gct != ~LJ_TPROTO) continue;
    push_object(L, constant);
    lua_rawseti(L, 1, ++*count);
    if (is_deep) append_children(L, gco2pt(constant), is_deep, count);
  }
}

static int add_children(lua_State *L) {
  int count = (int)lj_tab_len(gco2tab(check_object(L, 1, LJ_TTAB)));
  append_children(L, check_proto(L, 2), lua_toboolean(L, 3), &count);
  lua_settop(L, 1);
  return 1;
}

static int upvalue(lua_State *L) {
  GCproto *proto = check_proto(L, 1);
  uint32_t index = (uint32_t)luaL_checkint(L, 2) - 1, source;
  if (index >= proto->sizeuv) return 0;
  source = proto_uv(proto)[index];
  lua_pushstring(L, lj_debug_uvname(proto, index));
  if (source & PROTO_UV_LOCAL) {
    lua_pushnil(L);
    lua_pushboolean(L, !(source & PROTO_UV_IMMUTABLE));
    return 3;
  }
  lua_pushinteger(L, source + 1);
  return 2;
}

static int new_cell(lua_State *L) {
  uint32_t number = (uint32_t)luaL_checkint(L, 1);
  GCupval *cell = (GCupval *)lj_mem_newgco(L, sizeof(GCupval));
  cell->gct = ~LJ_TUPVAL;
  cell->closed = 1;
  cell->immutable = 1;
  /* Cells with different hashes are known not to alias, which keeps loads out of compiled loops. */
  cell->dhash = number << 24;
  setnilV(&cell->tv);
  setmref(cell->v, &cell->tv);
  push_object(L, cell);
  return 1;
}

static int cell_of(lua_State *L) {
  GCfunc *closure = check_closure(L, 1);
  uint32_t index = (uint32_t)luaL_checkint(L, 2) - 1;
  if (index >= closure->l.nupvalues) return 0;
  push_object(L, gcref(closure->l.uvptr[index]));
  return 1;
}

static int get_cell(lua_State *L) {
  copyTV(L, L->top, uvval(check_cell(L, 1)));
  incr_top(L);
  return 1;
}

static int set_cell(lua_State *L) {
  GCupval *cell = check_cell(L, 1);
  lua_settop(L, 2);
  copyTV(L, uvval(cell), L->base + 1);
  lj_gc_barrier(L, cell, uvval(cell));
  return 0;
}

static int thaw(lua_State *L) {
  check_cell(L, 1)->immutable = 0;
  return 0;
}

static GCobj *planned_cell(lua_State *L, GCtab *plan, int32_t index, GCfunc *model) {
  cTValue *source = lj_tab_getint(plan, index);
  if (source && itype(source) == LJ_TUPVAL) return gcV(source);
  if (source && tvisnumber(source)) {
    uint32_t position = (uint32_t)(int32_t)numberVnum(source) - 1;
    if (position < model->l.nupvalues) return gcref(model->l.uvptr[position]);
  }
  luaL_error(L, "upvalue %d has no cell", index);
  return NULL;
}

static void give_proto(GCfunc *closure, GCproto *proto) {
  setmref(closure->l.pc, proto_bc(proto));
  /* The compiler specialises on the closure while a prototype has few, and on the prototype after. */
  if (proto->flags < PROTO_CLC_POLY) proto->flags += PROTO_CLCOUNT;
}

/* As lj_func.c does it, less a new cell for each upvalue. No barriers: a new object is white. */
GCfunc *neap_new_closure(lua_State *L, GCproto *proto, GCRef environment, const GCRef *cells) {
  GCfunc *closure = (GCfunc *)lj_mem_newgco(L, sizeLfunc((MSize)proto->sizeuv));
  int index;
  closure->l.gct = ~LJ_TFUNC;
  closure->l.ffid = FF_LUA;
  closure->l.nupvalues = proto->sizeuv;
  closure->l.env = environment;
  for (index = 0; index < proto->sizeuv; index++) closure->l.uvptr[index] = cells[index];
  give_proto(closure, proto);
  return closure;
}

static int new_closure(lua_State *L) {
  GCproto *proto = check_proto(L, 1);
  GCtab *plan = gco2tab(check_object(L, 2, LJ_TTAB));
  GCfunc *model = check_closure(L, 3);
  GCRef cells[UINT8_MAX];
  int32_t index;
  for (index = 0; index < proto->sizeuv; index++) setgcref(cells[index], planned_cell(L, plan, index + 1, model));
  push_object(L, neap_new_closure(L, proto, model->l.env, cells));
  return 1;
}

static int set_proto(lua_State *L) {
  GCfunc *closure = check_closure(L, 1);
  GCproto *proto = check_proto(L, 2);
  GCtab *plan = lua_isnoneornil(L, 3) ? NULL : gco2tab(check_object(L, 3, LJ_TTAB));
  int32_t index;
  int fits = proto->sizeuv == closure->l.nupvalues;
  for (index = 0; fits && plan && index < proto->sizeuv; index++) {
    fits = planned_cell(L, plan, index + 1, closure) == gcref(closure->l.uvptr[index]);
  }
  if (fits) {
    give_proto(closure, proto);
    lj_gc_objbarrier(L, closure, proto);
  }
  lua_pushboolean(L, fits);
  return 1;
}

const luaL_Reg neap_closure_functions[] = {
  {"proto_of", proto_of}, {"add_children", add_children}, {"upvalue", upvalue},   {"new_cell", new_cell},
  {"cell_of", cell_of},   {"get_cell", get_cell},         {"set_cell", set_cell}, {"thaw", thaw},
  {"new_closure", new_closure}, {"set_proto", set_proto}, {NULL, NULL},
};

int neap_open_internals(lua_State *L) {
  lua_newtable(L);
  luaL_setfuncs(L, neap_closure_functions, 0);
  luaL_setfuncs(L, neap_heap_functions, 0);
  luaL_setfuncs(L, neap_trace_functions, 0);
  return 1;
}
