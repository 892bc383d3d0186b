/* Where a game's scripts are, for the sampler and for the notes on the JIT. ../sampler.rs opens with the method. */

#include "internals.h"

#include "lj_debug.h"
#include "lj_dispatch.h"
#include "lj_ir.h"
#include "lj_iropt.h"
#include "lj_jit.h"
#include "lj_trace.h"
#include "lj_vm.h"

/* Past this many frames of the engine, time counts as its own. */
#define MAX_LEVELS 200

/* As `Place` in ../internals.rs. */
typedef struct {
  const char *chunk, *callee;
  int32_t line;
} Place;

/* As `Wiring` in ../internals.rs. */
typedef struct {
  uint8_t *hook_mask;
  volatile int32_t *vm_state;
  ASMFunction *dispatch, handler;
  size_t dispatch_length;
  uint8_t poll_bit, hook_bit, event_bit;
  int32_t interpreting, in_native, collecting;
} Wiring;

void neap_wiring(lua_State *L, Wiring *wiring) {
  global_State *g = G(L);
  wiring->hook_mask = &g->hookmask;
  wiring->vm_state = &g->vmstate;
  wiring->dispatch = G2GG(g)->dispatch;
  wiring->handler = lj_vm_profhook;
  wiring->dispatch_length = GG_LEN_SDISP;
  wiring->poll_bit = HOOK_PROFILE;
  wiring->hook_bit = HOOK_ACTIVE;
  wiring->event_bit = HOOK_VMEVENT;
  wiring->interpreting = ~LJ_VMST_INTERP;
  wiring->in_native = ~LJ_VMST_C;
  wiring->collecting = ~LJ_VMST_GC;
}

void neap_update_dispatch(lua_State *L) { lj_dispatch_update(G(L), 1); }

/* Only a game's files have chunk names that begin so. */
static int is_script(GCproto *proto) { return *proto_chunknamestr(proto) == '@'; }

/* Whether code that is compiled from now on has polls. With them, all that the JIT gave up on gets another try, so
 * that it says why. */
void neap_set_polling(lua_State *L, int is_on) {
  GCobj *object;
  L2J(L)->prof_mode = is_on ? 'l' : 0;
  if (!is_on) return;
  for (object = gcref(G(L)->gc.root); object; object = gcnext(object)) {
    if (object->gch.gct == ~LJ_TPROTO && !(object->pt.flags & PROTO_NOJIT)) lj_trace_reenableproto(&object->pt);
  }
}

/* The recorder calls this before each instruction, and takes a snapshot if it gives 1. A poll stands wherever a
 * script's line begins. Its operands are constants that name the line before, which is what took the time. */
int neap_emit_poll(jit_State *J, const BCIns *pc) {
  IRRef1 line, chunk;
  int32_t now, before = J->prev_line;
  if (!J->pt || !is_script(J->pt) || bc_op(*pc) >= BC_FUNCF) return 0;
  line = tref_ref(lj_ir_kint(J, lj_debug_line(J->pt, proto_bcpos(J->pt, pc))));
  chunk = tref_ref(lj_ir_kstr(J, proto_chunkname(J->pt)));
  /* References to constants have 15 bits, and a recording starts with -1 here. */
  J->prev_line = now = (int32_t)line << 16 | chunk;
  if (now == before) return 0;
  if (before < 0) before = now;
  lj_ir_set(J, IRTG(IR_PROF, IRT_NIL), before >> 16, before & 0xffff);
  lj_opt_fold(J);
  return 1;
}

/* The line that a poll names, if it is by one that compiled code has just come to `pc`. */
static int find_poll(jit_State *J, const BCIns *pc, Place *place) {
  GCtrace *trace = J->parent > 0 && J->parent < J->sizetrace ? traceref(J, J->parent) : NULL;
  SnapShot *exit;
  IRRef ref, end;
  if (!trace || J->exitno >= trace->nsnap) return 0;
  exit = &trace->snap[J->exitno];
  if (snap_pc(&trace->snapmap[exit->mapofs + exit->nent]) != pc) return 0;
  end = J->exitno + 1 < trace->nsnap ? exit[1].ref : trace->nins;
  for (ref = exit->ref; ref < end; ref++) {
    IRIns *poll = &trace->ir[ref];
    if (poll->o != IR_PROF) continue;
    place->line = trace->ir[poll->op1].i;
    place->chunk = strdata(ir_kstr(&trace->ir[poll->op2]));
    return 1;
  }
  return 0;
}

/* Finds the innermost line of a script, when the top frame is at `pc`, at most `levels` below that. Gives the frame
 * that this line called. */
static cTValue *find_frame(lua_State *L, const BCIns *pc, int levels, Place *place) {
  cTValue *frame, *callee = NULL;
  int level = 0;
  FOR_EACH_FRAME(frame, L) {
    GCproto *proto = isluafunc(frame_func(frame)) ? funcproto(frame_func(frame)) : NULL;
    if (proto && is_script(proto) && pc >= proto_bc(proto) && pc < proto_bc(proto) + proto->sizebc) {
      place->chunk = proto_chunknamestr(proto);
      place->line = lj_debug_line(proto, proto_bcpos(proto, pc));
      return callee;
    }
    if (++level > levels) break;
    pc = frame_islua(frame) ? frame_pc(frame) - 1 : frame_iscont(frame) ? frame_contpc(frame) - 1 : NULL;
    callee = frame;
  }
  return NULL;
}

/* What has just run, when the interpreter is about to run the instruction before `next`. */
void neap_sampled_place(lua_State *L, const BCIns *next, Place *place) {
  const BCIns *pc = next - 1;
  BCOp before = bc_op(pc[-1]);
  /* From `BC_CALLMT` on, an instruction does not lead to the next one, or need not. */
  int has_come_straight = before < BC_CALLMT && before != BC_UCLO;
  if (!find_poll(L2J(L), pc, place)) find_frame(L, pc - has_come_straight, MAX_LEVELS, place);
}

/* Where the recorder stands, unless the trace began in the engine and is still there. Only for a listener to the JIT's
 * events, for which build.rs notes the recorded thread. */
void neap_recorded_place(lua_State *L, Place *place) {
  jit_State *J = L2J(L);
  lua_State *recorded = (lua_State *)J->prev_pt;
  cTValue *callee;
  if (J->state == LJ_TRACE_IDLE || !(G(L)->hookmask & HOOK_VMEVENT) || !recorded) return;
  /* A stitch has added a frame to the trace, and none to the thread. */
  callee = find_frame(recorded, J->pc, J->framedepth - (J->cur.linktype == LJ_TRLINK_STITCH), place);
  if (callee && frame_islua(callee) && !lj_debug_funcname(recorded, callee, &place->callee)) place->callee = NULL;
}

const char *neap_abort_name(uint32_t code) {
  static const char *const names[] = {
#define TREDEF(name, message) #name,
#include "lj_traceerr.h"
  };
  return code < LJ_TRERR__MAX ? names[code] : "";
}

const char *neap_bytecode_name(uint32_t code) {
#define NAME(name, a, b, c, metamethod) #name,
  static const char *const names[] = {BCDEF(NAME)};
  return code < BC__MAX ? names[code] : "";
}
