/* Walks of every object in the VM, along the collector's own list, which runs from the newest object
 * to the oldest. Nothing here steps the collector, and what is allocated meanwhile goes in front of
 * the walk. std-lua/reload/internals.lua describes each function. */

#include "internals.h"

/* Objects that the collector has found dead may point at freed memory, so they are skipped. */
#define FOR_EACH_OBJECT(object, L, end) \
  for (object = gcref(G(L)->gc.root); object && object != (end); object = gcnext(object)) \
    if (!isdead(G(L), object))

/* A bit of `marked` that LuaJIT uses only for cdata. A closure that has been replaced is garbage, but for
 * its frames. If it were replaced again with every reload, garbage would double until the next collection. */
#define REPLACED 0x80

static int has_proto_in(lua_State *L, GCobj *object, GCtab *protos) {
  return object->gch.gct == ~LJ_TFUNC && isluafunc(&object->fn) && !tvisnil(look_up(L, protos, funcproto(&object->fn)));
}

static void detach_frame(lua_State *L, TValue *frame) {
  GCfunc *closure = frame_func(frame), *copy;
  if (closure->l.marked & REPLACED) return;
  copy = neap_new_closure(L, funcproto(closure), closure->l.env, closure->l.uvptr);
  copy->l.marked |= REPLACED;
  setframe_gc(frame - LJ_FR2, obj2gco(copy), LJ_TFUNC);
}

static int find_closures(lua_State *L) {
  GCtab *protos = gco2tab(check_object(L, 1, LJ_TTAB)), *closures, *running;
  GCobj *object;
  TValue *frame;
  int32_t count = 0;
  lua_newtable(L);
  lua_newtable(L);
  closures = tabV(L->top - 2);
  running = tabV(L->top - 1);
  FOR_EACH_OBJECT(object, L, NULL) {
    if (has_proto_in(L, object, protos) && !(object->gch.marked & REPLACED)) {
      count++;
      set_object(L, lj_tab_setint(L, closures, count), object);
    } else if (object->gch.gct == ~LJ_TTHREAD) {
      /* A coroutine that died of an error keeps its frames too, for a traceback. */
      FOR_EACH_FRAME(frame, &object->th) {
        if (!has_proto_in(L, frame_gc(frame), protos)) continue;
        if (object->th.status <= LUA_YIELD) add_to_set(L, running, funcproto(frame_func(frame)));
        detach_frame(L, frame);
      }
    }
  }
  lj_gc_anybarriert(L, closures);
  return 2;
}

typedef struct {
  lua_State *L;
  GCtab *map;
  /* A bit for each type that is among the map's keys. */
  uint32_t types;
} Redirection;

/* What takes the place of an object, or NULL. */
static GCobj *successor(const Redirection *r, GCobj *object, uint32_t type) {
  TValue key;
  cTValue *found;
  if (!object || !(r->types & 1u << ~type)) return NULL;
  setgcVraw(&key, object, type);
  found = lj_tab_get(r->L, r->map, &key);
  return itype(found) == type ? gcV(found) : NULL;
}

static GCobj *redirect_value(const Redirection *r, TValue *value) {
  GCobj *next = tvisgcv(value) ? successor(r, gcV(value), itype(value)) : NULL;
  if (next) set_object(r->L, value, next);
  return next;
}

static void redirect_reference(const Redirection *r, GCobj *holder, GCRef *reference, uint32_t type) {
  GCobj *next = successor(r, gcref(*reference), type);
  if (!next) return;
  setgcref(*reference, next);
  lj_gc_objbarrier(r->L, holder, next);
}

static void redirect_table(const Redirection *r, GCtab *table) {
  lua_State *L = r->L;
  GCobj *metatable = successor(r, gcref(table->metatable), LJ_TTAB);
  GCtab *moving = NULL;
  int32_t moved = 0;
  int has_changed = metatable != NULL;
  uint32_t index;
  if (metatable) setgcref(table->metatable, metatable);
  for (index = 0; index < table->asize; index++) has_changed |= redirect_value(r, arrayslot(table, index)) != NULL;
  /* All entries with a new key leave before any comes back: else each would rehash a table that is full. */
  for (index = 0; index <= table->hmask; index++) {
    Node *node = &noderef(table->node)[index];
    TValue key = node->key;
    if (tvisnil(&node->val)) continue;
    has_changed |= redirect_value(r, &node->val) != NULL;
    if (!redirect_value(r, &key)) continue;
    if (!moving) moving = lj_tab_new(L, 0, 0);
    *lj_tab_setint(L, moving, moved + 1) = key;
    *lj_tab_setint(L, moving, moved + 2) = node->val;
    setnilV(&node->val);
    moved += 2;
  }
  if (has_changed || moving) lj_gc_anybarriert(L, table);
  for (; moved > 0; moved -= 2) *lj_tab_set(L, table, lj_tab_getint(moving, moved - 1)) = *lj_tab_getint(moving, moved);
}

static void redirect_function(const Redirection *r, GCobj *object) {
  GCfunc *function = &object->fn;
  uint32_t index;
  redirect_reference(r, object, &function->c.env, LJ_TTAB);
  for (index = 0; index < function->c.nupvalues; index++) {
    if (isluafunc(function)) {
      redirect_reference(r, object, &function->l.uvptr[index], LJ_TUPVAL);
    } else if (redirect_value(r, &function->c.upvalue[index])) {
      lj_gc_barrier(r->L, object, &function->c.upvalue[index]);
    }
  }
}

/* A frame keeps its function, since its program counter points into that function's code. Stacks need
 * no barrier: the collector reads them again at the end of each cycle. */
static void redirect_stack(const Redirection *r, lua_State *thread) {
  TValue *slot = thread->top - 1, *frame;
  FOR_EACH_FRAME(frame, thread) {
    for (; slot > frame; slot--) redirect_value(r, slot);
    slot = frame - 1 - LJ_FR2;
  }
  for (; slot > tvref(thread->stack) + LJ_FR2; slot--) redirect_value(r, slot);
}

static int redirect(lua_State *L) {
  Redirection r;
  GCobj *object, *end = lua_isnoneornil(L, 2) ? NULL : check_object(L, 2, LJ_TTAB);
  uint32_t index;
  r.L = L;
  r.map = gco2tab(check_object(L, 1, LJ_TTAB));
  r.types = 0;
  for (index = 0; index <= r.map->hmask; index++) {
    Node *node = &noderef(r.map->node)[index];
    if (!tvisgcv(&node->val) || itype(&node->key) != itype(&node->val)) continue;
    r.types |= 1u << ~itype(&node->key);
    if (tvisfunc(&node->key)) {
      gcV(&node->key)->gch.marked |= REPLACED;
      gcV(&node->val)->gch.marked &= (uint8_t)~REPLACED;
    }
  }
  if (!r.types) return 0;
  FOR_EACH_OBJECT(object, L, end) {
    switch (~(uint32_t)object->gch.gct) {
    case LJ_TTAB:
      if (&object->tab != r.map) redirect_table(&r, &object->tab);
      break;
    case LJ_TFUNC:
      redirect_function(&r, object);
      break;
    case LJ_TUPVAL:
      if (redirect_value(&r, uvval(&object->uv))) lj_gc_barrier(L, object, uvval(&object->uv));
      break;
    case LJ_TTHREAD:
      redirect_stack(&r, &object->th);
      break;
    default:
      break;
    }
  }
  return 0;
}

const luaL_Reg neap_heap_functions[] = {{"find_closures", find_closures}, {"redirect", redirect}, {NULL, NULL}};
