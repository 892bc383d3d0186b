/* Reports what running Lua is about to read and write, by decoding each instruction from a count hook.
 * So no script is instrumented, and nothing is left behind once a tracer is taken away. Compiled code
 * runs no hooks: the JIT must be off and flushed. std-lua/reload/internals.lua describes each function. */

#include <string.h>

#include "internals.h"

/* Whose code is running. These index the tracer's table of listeners. */
enum Role { STATEMENT = 1, CALLBACK, ENGINE };
/* Whose a function is. Game code under a LIBRARY frame is still the statement's. */
enum Chunk { GAME, LIBRARY, ENGINE_CHUNK, BUILT_IN };
/* The slots of the tracer's table, after the listeners. */
enum Slot { FRESH = 4, RECORDS, ENGINE_PREFIX, LIBRARY_NAME, EXHAUSTED };
/* These index the listeners of a role. */
enum Event { ENTER = 1, GET, SET, LENGTH, GET_CELL, SET_CELL, CALL };

#define MOST_ARGUMENTS 5
/* The key of the current tracer in the registry, where references use positive numbers. */
#define REGISTRY_KEY (-0x4e454150)

typedef struct {
  GCproto *statement;
  lua_Integer steps_left;
  /* The frame that `role` was worked out for. */
  GCfunc *function;
  TValue *base;
  int role;
  /* Whether the statement's own thread is inside the engine, which a coroutine inherits. */
  int is_in_engine;
  /* The instruction after one that creates an object, which is when the object exists. */
  const BCIns *after_creation;
} Tracer;

static GCtab *slot_table(GCudata *tracer, int slot) { return tabV(lj_tab_getint(tabref(tracer->env), slot)); }

static enum Chunk chunk_kind(GCudata *tracer, GCfunc *function) {
  GCtab *slots = tabref(tracer->env);
  GCstr *name, *prefix = strV(lj_tab_getint(slots, ENGINE_PREFIX));
  if (!isluafunc(function) || funcproto(function)->firstline == ~(BCLine)0) return BUILT_IN;
  name = proto_chunkname(funcproto(function));
  if (name == strV(lj_tab_getint(slots, LIBRARY_NAME))) return LIBRARY;
  return strncmp(strdata(name), strdata(prefix), prefix->len) == 0 ? ENGINE_CHUNK : GAME;
}

/* The role's listener for an event, or NULL. */
static cTValue *listener_for(GCudata *tracer, enum Event event) {
  cTValue *listener = lj_tab_getint(slot_table(tracer, ((Tracer *)uddata(tracer))->role), (int32_t)event);
  return listener && tvisfunc(listener) ? listener : NULL;
}

static void tell(lua_State *L, GCudata *tracer, enum Event event, const TValue *values, int count) {
  cTValue *listener = listener_for(tracer, event);
  int index;
  if (!listener) return;
  push_object(L, gcV(listener));
  for (index = 0; index < count; index++) {
    copyTV(L, L->top, &values[index]);
    incr_top(L);
  }
  lua_call(L, count, 0);
}

static void tell_object(lua_State *L, GCudata *tracer, enum Event event, void *object) {
  TValue value;
  set_object(L, &value, object);
  tell(L, tracer, event, &value, 1);
}

static void enter_frame(lua_State *L, GCudata *tracer) {
  Tracer *state = (Tracer *)uddata(tracer);
  GCfunc *function = curr_func(L);
  enum Chunk kind = chunk_kind(tracer, function);
  int is_in_engine = 0, is_own_thread = 0;
  TValue *frame;
  FOR_EACH_FRAME(frame, L) {
    GCfunc *caller = frame_func(frame);
    if (frame_gc(frame)->gch.gct != ~LJ_TFUNC) continue;
    is_own_thread = isluafunc(caller) && funcproto(caller) == state->statement;
    if (is_own_thread) break;
    is_in_engine = chunk_kind(tracer, caller) == ENGINE_CHUNK;
    if (is_in_engine) break;
    state->steps_left--;
  }
  if (is_own_thread || is_in_engine) state->is_in_engine = is_in_engine;
  state->role = kind == BUILT_IN ? 0 : kind != GAME ? ENGINE : state->is_in_engine ? CALLBACK : STATEMENT;
  if (state->role) tell_object(L, tracer, ENTER, funcproto(function));
  state->function = function;
  state->base = L->base;
}

static int is_fresh(lua_State *L, GCudata *tracer, void *object) {
  return !tvisnil(look_up(L, slot_table(tracer, FRESH), object));
}

/* The engine mostly reads tables of its own, which are of no interest. */
static int is_worth_reading(lua_State *L, GCudata *tracer, const TValue *value) {
  if (!tvistab(value)) return 0;
  return ((Tracer *)uddata(tracer))->role != ENGINE || !tvisnil(look_up(L, slot_table(tracer, RECORDS), tabV(value)));
}

static void note_creation(lua_State *L, GCudata *tracer, BCIns creation) {
  GCobj *object = gcV(&L->base[bc_a(creation)]);
  uint32_t index;
  add_to_set(L, slot_table(tracer, FRESH), object);
  if (bc_op(creation) != BC_FNEW) return;
  for (index = 0; index < object->fn.l.nupvalues; index++) {
    int is_own_local = proto_uv(funcproto(&object->fn))[index] & PROTO_UV_LOCAL;
    if (is_own_local) add_to_set(L, slot_table(tracer, FRESH), gcref(object->fn.l.uvptr[index]));
  }
}

static void tell_field(lua_State *L, GCudata *tracer, enum Event event, const TValue *place) {
  if (event == SET ? !tvistab(place) : !is_worth_reading(L, tracer, place)) return;
  if (gcref(tabV(place)->metatable) || !is_fresh(L, tracer, tabV(place))) tell(L, tracer, event, place, 2);
}

static void tell_cell(lua_State *L, GCudata *tracer, enum Event event, BCReg index) {
  GCobj *cell = gcref(curr_func(L)->l.uvptr[index]);
  if (listener_for(tracer, event) && !is_fresh(L, tracer, cell)) tell_object(L, tracer, event, cell);
}

/* Only calls of built-in and native functions matter, and only with a table among the arguments. */
static void tell_call(lua_State *L, GCudata *tracer, const TValue *callee, const TValue *arguments, ptrdiff_t count) {
  TValue call[1 + MOST_ARGUMENTS];
  int index, has_table = 0, is_any_table_told = listener_for(tracer, SET) != NULL;
  if (!tvisfunc(callee) || chunk_kind(tracer, funcV(callee)) != BUILT_IN) return;
  call[0] = *callee;
  for (index = 0; index < count && index < MOST_ARGUMENTS; index++) {
    call[1 + index] = arguments[index];
    has_table |= is_any_table_told ? tvistab(&call[1 + index]) : is_worth_reading(L, tracer, &call[1 + index]);
  }
  if (has_table) tell(L, tracer, CALL, call, 1 + index);
}

static void decode(lua_State *L, GCudata *tracer, const BCIns *pc) {
  Tracer *state = (Tracer *)uddata(tracer);
  GCproto *proto = funcproto(curr_func(L));
  BCIns ins = *pc;
  BCOp op = bc_op(ins);
  TValue place[2], *a = L->base + bc_a(ins);
  switch (op) {
  case BC_TNEW: case BC_TDUP: case BC_FNEW:
    if (state->role == STATEMENT) state->after_creation = pc + 1;
    break;
  case BC_GGET: case BC_GSET:
    set_object(L, &place[0], tabref(curr_func(L)->l.env));
    set_object(L, &place[1], proto_kgc(proto, ~(ptrdiff_t)bc_d(ins)));
    tell_field(L, tracer, op == BC_GGET ? GET : SET, place);
    break;
  case BC_TGETV: case BC_TGETS: case BC_TGETB: case BC_TSETV: case BC_TSETS: case BC_TSETB:
    place[0] = L->base[bc_b(ins)];
    if (bcmode_c(op) == BCMstr) {
      set_object(L, &place[1], proto_kgc(proto, ~(ptrdiff_t)bc_c(ins)));
    } else if (bcmode_c(op) == BCMlit) {
      setintV(&place[1], (int32_t)bc_c(ins));
    } else {
      place[1] = L->base[bc_c(ins)];
    }
    tell_field(L, tracer, bcmode_a(op) == BCMdst ? GET : SET, place);
    break;
  case BC_LEN:
    place[0] = L->base[bc_d(ins)];
    setnilV(&place[1]);
    tell_field(L, tracer, LENGTH, place);
    break;
  case BC_UGET:
    tell_cell(L, tracer, GET_CELL, bc_d(ins));
    break;
  case BC_USETV: case BC_USETS: case BC_USETN: case BC_USETP:
    tell_cell(L, tracer, SET_CELL, bc_a(ins));
    break;
  case BC_CALL: case BC_CALLT:
    tell_call(L, tracer, a, a + 1 + LJ_FR2, (ptrdiff_t)bc_c(ins) - 1);
    break;
  case BC_CALLM: case BC_CALLMT:
    /* Before a hook runs, LuaJIT sets the top of the stack to the end of the arguments. */
    tell_call(L, tracer, a, a + 1 + LJ_FR2, L->top - (a + 1 + LJ_FR2));
    break;
  case BC_ITERC: case BC_ITERN:
    tell_call(L, tracer, a - 3, a - 2, 1);
    break;
  default:
    break;
  }
}

/* A hook has no frame of its own, so it must not set off a metamethod through the API. */
static void on_instruction(lua_State *L, lua_Debug *debug) {
  GCudata *tracer = udataV(lj_tab_getint(tabV(registry(L)), REGISTRY_KEY));
  Tracer *state = (Tracer *)uddata(tracer);
  const BCIns *pc = cframe_pc(cframe_raw(L->cframe)) - 1;
  UNUSED(debug);
  if (state->after_creation == pc) note_creation(L, tracer, pc[-1]);
  state->after_creation = NULL;
  if (state->function != curr_func(L) || state->base != L->base) enter_frame(L, tracer);
  if (--state->steps_left >= 0) {
    if (state->role) decode(L, tracer, pc);
    return;
  }
  copyTV(L, L->top, lj_tab_getint(tabref(tracer->env), EXHAUSTED));
  incr_top(L);
  lua_call(L, 0, 0);
}

static int new_tracer(lua_State *L) {
  Tracer blank = {NULL, 0, NULL, NULL, 0, 0, NULL};
  int slot;
  luaL_checktype(L, 1, LUA_TTABLE);
  for (slot = STATEMENT; slot <= EXHAUSTED; slot++) {
    int type = slot <= RECORDS ? LUA_TTABLE : slot < EXHAUSTED ? LUA_TSTRING : LUA_TFUNCTION;
    lua_rawgeti(L, 1, slot);
    luaL_argcheck(L, lua_type(L, -1) == type, 1, "a slot is missing");
    lua_pop(L, 1);
  }
  blank.steps_left = luaL_checkinteger(L, 2);
  blank.statement = lua_isnoneornil(L, 3) ? NULL : gco2pt(check_object(L, 3, LJ_TPROTO));
  blank.is_in_engine = blank.statement == NULL;
  *(Tracer *)lua_newuserdata(L, sizeof(Tracer)) = blank;
  lua_pushvalue(L, 1);
  lua_setfenv(L, -2);
  return 1;
}

/* The watchdog shares LuaJIT's one hook. If it has taken the hook, it keeps it. */
static int set_tracer(lua_State *L) {
  int is_on = !lua_isnoneornil(L, 1);
  lua_Hook current = lua_gethook(L);
  if (is_on) ((Tracer *)uddata(gco2ud(check_object(L, 1, LJ_TUDATA))))->function = NULL;
  lua_settop(L, 1);
  lua_rawseti(L, LUA_REGISTRYINDEX, REGISTRY_KEY);
  if (current == NULL || current == on_instruction) lua_sethook(L, is_on ? on_instruction : NULL, LUA_MASKCOUNT, 1);
  return 0;
}

const luaL_Reg neap_trace_functions[] = {{"new_tracer", new_tracer}, {"set_tracer", set_tracer}, {NULL, NULL}};
