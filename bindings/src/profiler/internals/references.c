/* The size of an object and what it keeps alive, for ../heap.rs. Nothing here allocates or runs Lua. */

#include <string.h>

#include "internals.h"

#include "lj_ctype.h"
#include "lj_debug.h"
#include "lj_str.h"

/* A table with more room for keys than this is a collection, whose keys are data and not names. */
#define MAX_NAMED_KEYS 64

/* As `How` in ../internals.rs. */
enum { ITEM, FIELD, PART, VARIABLE, ASIDE, CODE };

/* `name` is that of a field or variable, or NULL. */
typedef void (*Visit)(void *walk, GCobj *object, int how, const char *name);

static void visit_value(Visit visit, void *walk, cTValue *value, int how, const char *name) {
  if (tvisgcv(value)) visit(walk, gcV(value), how, name);
}

static size_t visit_table(global_State *g, GCtab *table, Visit visit, void *walk) {
  GCtab *metatable = tabref(table->metatable);
  cTValue *mode = metatable ? lj_tab_getstr(metatable, mmname_str(g, MM_mode)) : NULL;
  const char *weak = mode && tvisstr(mode) ? strVdata(mode) : "";
  int holds_keys = !strchr(weak, 'k'), holds_values = !strchr(weak, 'v');
  uint32_t index;
  if (metatable) visit(walk, obj2gco(metatable), ASIDE, NULL);
  for (index = 0; holds_values && index < table->asize; index++) {
    visit_value(visit, walk, arrayslot(table, index), ITEM, NULL);
  }
  for (index = 0; index <= table->hmask; index++) {
    Node *node = &noderef(table->node)[index];
    int is_named = tvisstr(&node->key) && table->hmask < MAX_NAMED_KEYS;
    if (tvisnil(&node->val)) continue;
    if (holds_keys || tvisstr(&node->key)) visit_value(visit, walk, &node->key, is_named ? PART : ITEM, NULL);
    if (holds_values) visit_value(visit, walk, &node->val, is_named ? FIELD : ITEM, is_named ? strVdata(&node->key) : NULL);
  }
  return sizetabcolo((uint32_t)table->colo & 0x7f) + (table->colo > 0 ? 0 : table->asize * sizeof(TValue)) +
         (table->hmask ? (table->hmask + 1) * sizeof(Node) : 0);
}

static size_t visit_function(GCfunc *function, Visit visit, void *walk) {
  uint32_t index, count = function->c.nupvalues;
  visit(walk, gcref(function->c.env), ASIDE, NULL);
  if (!isluafunc(function)) {
    for (index = 0; index < count; index++) visit_value(visit, walk, &function->c.upvalue[index], ASIDE, NULL);
    return sizeCfunc(count);
  }
  visit(walk, obj2gco(funcproto(function)), CODE, NULL);
  for (index = 0; index < count; index++) {
    visit(walk, gcref(function->l.uvptr[index]), VARIABLE, lj_debug_uvname(funcproto(function), index));
  }
  return sizeLfunc(count);
}

/* Calls `visit` for each object that this one keeps alive, and gives its own size in bytes. */
size_t neap_visit_references(lua_State *L, GCobj *object, Visit visit, void *walk) {
  ptrdiff_t index;
  TValue *slot;
  CType *type;
  switch (~(uint32_t)object->gch.gct) {
  case LJ_TSTR:
    return lj_str_size(object->str.len);
  case LJ_TTAB:
    return visit_table(G(L), &object->tab, visit, walk);
  case LJ_TFUNC:
    return visit_function(&object->fn, visit, walk);
  case LJ_TUPVAL:
    visit_value(visit, walk, uvval(&object->uv), PART, NULL);
    return sizeof(GCupval);
  case LJ_TPROTO:
    for (index = -(ptrdiff_t)object->pt.sizekgc; index < 0; index++) visit(walk, proto_kgc(&object->pt, index), CODE, NULL);
    return object->pt.sizept;
  case LJ_TTHREAD:
    for (slot = tvref(object->th.stack) + 1 + LJ_FR2; slot < object->th.top; slot++) {
      visit_value(visit, walk, slot, ITEM, NULL);
    }
    return sizeof(lua_State) + object->th.stacksize * sizeof(TValue);
  case LJ_TUDATA:
    if (gcref(object->ud.metatable)) visit(walk, gcref(object->ud.metatable), ASIDE, NULL);
    visit(walk, gcref(object->ud.env), ASIDE, NULL);
    return sizeudata(&object->ud);
  case LJ_TCDATA:
    if (cdataisv(&object->cd)) return sizecdatav(&object->cd);
    type = ctype_raw(ctype_ctsG(G(L)), object->cd.ctypeid);
    return sizeof(GCcdata) + (ctype_hassize(type->info) ? type->size : CTSIZE_PTR);
  default:
    return 0;
  }
}

/* For a function: 1 and its first line if it is a script's, and else -1. 0 for any other object. */
int neap_function_origin(GCobj *object, const char **chunk, int32_t *line) {
  if (object->gch.gct != ~LJ_TFUNC) return 0;
  if (!isluafunc(&object->fn) || *proto_chunknamestr(funcproto(&object->fn)) != '@') return -1;
  *chunk = proto_chunknamestr(funcproto(&object->fn));
  *line = funcproto(&object->fn)->firstline;
  return 1;
}

GCobj *neap_registry(lua_State *L) { return gcV(registry(L)); }
