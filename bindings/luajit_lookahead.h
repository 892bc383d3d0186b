/* Added to LuaJIT's lj_asm_x86.h by luajit_patches.rs: a pass over many components asks for memory before it needs it.
**
** std-lua/core/stock.lua lays out a type's instances, their fields and their nodes' handles in three runs, each in the
** order of the pass, and the nodes' poses are a fourth. A processor follows such a run by itself only to the edge of a
** page. So the compiled loops of std-lua/core/passes.lua prefetch a fixed distance along each. A wrong guess wastes a
** read, and cannot fault. As everywhere in the assembler, code is emitted last instruction first.
*/

#define NEAP_PASSES_CHUNK "=neap:core.passes"
/* In bytes: some thirty instances, which take a few times as long to run as memory takes to answer. */
#define NEAP_LOOKAHEAD 2048
/* The opcode of prefetcht0, and what stands in place of its register. */
#define NEAP_PREFETCH XO_0f(18), 1

/* The first instruction of a kind in the loop, up to the current one; or 0. */
static IRRef neap_first_in_loop(ASMState *as, IROp op, IRType type)
{
  IRRef ref;
  for (ref = as->loopref; ref <= as->curins; ref++)
    if (IR(ref)->o == op && irt_type(IR(ref)->t) == type) return ref;
  return 0;
}

static int neap_is_pass(ASMState *as)
{
  return !as->parent && as->loopref && !strcmp(proto_chunknamestr(&gcref(as->T->startpt)->pt), NEAP_PASSES_CHUNK);
}

/* A pass's instance is the first table that it takes from a list. */
static int neap_is_instance(ASMState *as, IRRef ref) { return ref == neap_first_in_loop(as, IR_ALOAD, IRT_TAB); }

/* Whether `ref` is the field `node` of the instance. */
static int neap_is_handle(ASMState *as, IRRef ref)
{
  IRIns *place, *key;
  if (IR(ref)->o != IR_HLOAD) return 0;
  place = IR(IR(ref)->op1);
  if (place->o != IR_HREFK || IR(place->op1)->o != IR_FLOAD || !neap_is_instance(as, IR(place->op1)->op1)) return 0;
  key = IR(IR(place->op2)->op1);
  return irt_isstr(key->t) && !strcmp(strdata(ir_kstr(key)), "node");
}

/* Emits the load `ir`, whose operand is in `as->mrm`, with the prefetches that it calls for. */
static void neap_emit_load(ASMState *as, IRIns *ir, x86Op op, Reg dest)
{
  int is_field = ir->o == IR_FLOAD && ir->op1 != REF_NIL && neap_is_pass(as);
  int is_of_instance = is_field && ir->op2 == IRFL_TAB_NODE && neap_is_instance(as, ir->op1);
  /* Four fields take over a cache line. So does a handle, whose one item is in its own block. */
  if (is_of_instance || (is_field && ir->op2 == IRFL_TAB_ARRAY && neap_is_handle(as, ir->op1))) {
    emit_rmro(as, NEAP_PREFETCH, dest & RID_MASK, NEAP_LOOKAHEAD + 64);
    emit_rmro(as, NEAP_PREFETCH, dest & RID_MASK, NEAP_LOOKAHEAD);
  }
  emit_mrm(as, op, dest, RID_MRM);
  if (is_of_instance) emit_rmro(as, NEAP_PREFETCH, as->mrm.base, NEAP_LOOKAHEAD);
}

/* After emitting a store, whose operand is in `as->mrm`. A pass's first store of a number through a pointer is to a pose. */
static void neap_prefetch_poses(ASMState *as)
{
  if (!neap_is_pass(as) || as->curins != neap_first_in_loop(as, IR_XSTORE, IRT_NUM)) return;
  if (as->mrm.base >= RID_MAX_GPR || as->mrm.ofs > INT32_MAX - NEAP_LOOKAHEAD) return;
  as->mrm.ofs += NEAP_LOOKAHEAD;
  emit_mrm(as, NEAP_PREFETCH, RID_MRM);
  as->mrm.ofs -= NEAP_LOOKAHEAD;
}
