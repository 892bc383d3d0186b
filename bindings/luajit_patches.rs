//! The changes to LuaJIT's source, each with its reason. `old` must occur exactly once in its file.

pub struct Patch {
    pub file: &'static str,
    pub old: &'static str,
    pub new: &'static str,
}

pub const PATCHES: &[Patch] = &[
    // Room for the error handler after a stack overflow, whatever the size of the frame that overflowed.
    Patch { file: "lj_state.c", old: "(1 + 2*LJ_STACK_MIN)	/* Extra", new: "(1 + 20*LJ_STACK_MIN)	/* Extra" },
    // Without this a function that merely contains a closure is never compiled. A frame that was
    // entered inside the trace, or at whose entry the trace began, has no open upvalues to close,
    // since creating a closure ends a trace.
    Patch {
        file: "lj_record.c",
        old: "  case BC_FNEW:\n",
        new: "    if (op == BC_UCLO && (J->framedepth > 0 ||\n\
              (J->parent == 0 && J->retdepth == 0 && bc_op(J->cur.startins) == BC_FUNCF))) break;\n\
              /* fallthrough */\n  case BC_FNEW:\n",
    },
    // A tail call forgets its caller, whose line an error in `return neap.scene.spawn(...)` should name.
    Patch {
        file: "lj_parse.c",
        old: "    BCReg nret;\n    if ((eflags & EXPR_F_RET1)) {\n",
        new: "    BCReg nret;\n\
              int is_api = ls->tok == TK_name && !strcmp(strVdata(&ls->tokval), \"neap\");\n\
              if ((eflags & EXPR_F_RET1)) {\n",
    },
    Patch { file: "lj_parse.c", old: "== BC_VARG) goto notailcall;", new: "== BC_VARG || is_api) goto notailcall;" },
    // The token after a short function is read while only that function's constants hold it. If it is a name, the
    // collector could free it before the statement that it begins has used it.
    Patch {
        file: "lj_parse.c",
        old: "EXPR_F_RET1));\n  }\n  proto_finish(ls, e, oldbase);\n",
        new: "EXPR_F_RET1));\n  }\n  proto_finish(ls, e, oldbase);\n\
              if (ls->tok == TK_name) {\n\
              TValue *kept = lj_tab_setstr(ls->L, ls->fs->kt, strV(&ls->tokval));\n\
              if (tvisnil(kept)) setboolV(kept, 1);\n\
              }\n",
    },
    // A key's place in a table then depends on its text alone, not on what was interned before it.
    Patch {
        file: "lj_str.c",
        old: "STRID_RESEED_INTERVAL\n  s->sid = g->str.id++;",
        new: "STRID_RESEED_INTERVAL\n  s->sid = hash;",
    },
    // `{ f() }` with four or more results is recorded as if the table never grew, so its guards always fail, and a hundred
    // side traces each make the table anew. With this it is made at the size that the interpreter would give it.
    Patch {
        file: "lj_record.c",
        old: "  for (; ra < rn; i++, ra++) {\n",
        new: "  if (t->asize + 1 < i+rn-ra) {\n\
              IRIns *made = IR(tref_ref(ix.tab));\n\
              if (made->o != IR_TNEW || made->op2 || t->hmask || i+rn-ra > 2000) {\n\
              setintV(&J->errinfo, (int32_t)BC_TSETM); lj_trace_err_info(J, LJ_TRERR_NYIBC); }\n\
              lj_tab_reasize(J->L, t, i+rn-ra); made->op1 = (IRRef1)t->asize; }\n\
              for (; ra < rn; i++, ra++) {\n",
    },
    // The hash reads four places of a string, and with no random seed there is no denser one to fall back on. So
    // "old thing 123456" and its like would collide by the hundred. With this it reads up to a kilobyte.
    Patch {
        file: "lj_str.c",
        old: "    a = lj_getu32(str);\n    h ^= lj_getu32(str+len-4);\n",
        new: "    MSize at, step = 4 * (1 + len / 1024);\n\
              for (at = 4; len > 12 && at < len - 4; at += step) h = lj_rol((h ^ lj_getu32(str+at)) * 0x9e3779b1u, 15);\n\
              a = lj_getu32(str);\n    h ^= lj_getu32(str+len-4);\n",
    },
    // Sweeping an object takes several times as long as the collector reckons, so it would sweep in a few long frames.
    // Much more than this, and a script that makes only the smallest objects could outrun it.
    Patch { file: "lj_gc.c", old: "return GCSWEEPMAX*GCSWEEPCOST;", new: "return GCSWEEPMAX*GCSWEEPCOST*3;" },
    // Each string that is swept is a cache miss, unless it was asked for a few chains earlier.
    Patch {
        file: "lj_gc.c",
        old: "    gc_sweepstr(g, &g->str.tab[g->gc.sweepstr++]);",
        new: "    neap_prefetch(gcref(g->str.tab[(g->gc.sweepstr + 16) & g->str.mask]));\n\
              gc_sweepstr(g, &g->str.tab[g->gc.sweepstr++]);",
    },
    // These put luajit_interning.h to use: in making a string, in resizing their table, and in sweeping a chain.
    Patch {
        file: "lj_str.h",
        old: "  (lj_mem_freevec(g, g->str.tab, g->str.mask+1, GCRef))\n",
        new: concat!(
            "  (lj_mem_freevec(g, g->str.tab, neap_table_length(g->str.mask), GCRef))\n",
            include_str!("luajit_interning.h")
        ),
    },
    Patch { file: "lj_str.c", old: "o = gcref(g->str.tab[hash & g->str.mask]);", new: "o = neap_candidates(g, hash);" },
    Patch {
        file: "lj_str.c",
        old: "  hash &= g->str.mask;\n  u = gcrefu(g->str.tab[hash]);\n  setgcrefp(s->nextgc, (u & ~(uintptr_t)1));\n  \
              /* NOBARRIER: The string table is a GC root. */\n  \
              setgcrefp(g->str.tab[hash], ((uintptr_t)s | (u & 1)));\n",
        new: "  UNUSED(u);\n  neap_add_string(g, s);\n",
    },
    Patch {
        file: "lj_str.c",
        old: "newmask+1, GCRef);\n  memset(newtab, 0, (newmask+1)*sizeof(GCRef));\n",
        new: "neap_table_length(newmask), GCRef);\n  memset(newtab, 0, neap_table_length(newmask)*sizeof(GCRef));\n\
              if (oldtab) neap_chain_waiting(g);\n",
    },
    Patch {
        file: "lj_str.c",
        old: "      setgcref(newtab[hash], o);\n",
        new: "      setgcref(newtab[hash], o);\n      neap_digests(newtab, newmask)[hash] |= neap_bits(s->hash);\n",
    },
    Patch {
        file: "lj_gc.c",
        old: "  uintptr_t u = gcrefu(*chain);\n",
        new: "  uint8_t digest = 0;\n  uintptr_t u = (neap_chain_waiting(g), gcrefu(*chain));\n",
    },
    Patch {
        file: "lj_gc.c",
        old: "/* String is alive, change to the current white. */\n",
        new: "\n      digest |= neap_bits(o->str.hash);\n",
    },
    Patch {
        file: "lj_gc.c",
        old: "  setgcrefp(*chain, (gcrefu(q) | (u & 1)));\n",
        new: "  setgcrefr(*chain, q);\n  neap_digest(g, chain - g->str.tab) = digest;\n",
    },
    // These put luajit_lookahead.h to use. Other processors go without.
    Patch {
        file: "lj_asm_x86.h",
        old: "static void asm_fxload(",
        new: concat!(include_str!("luajit_lookahead.h"), "static void asm_fxload("),
    },
    Patch {
        file: "lj_asm_x86.h",
        old: "  emit_mrm(as, xo, dest, RID_MRM);\n}\n\n#define asm_fload",
        new: "  neap_emit_load(as, ir, xo, dest);\n}\n\n#define asm_fload",
    },
    Patch {
        file: "lj_asm_x86.h",
        old: "    emit_mrm(as, xo, src, RID_MRM);\n    if (!LJ_64 && src != osrc) {",
        new: "    emit_mrm(as, xo, src, RID_MRM);\n    neap_prefetch_poses(as);\n    if (!LJ_64 && src != osrc) {",
    },
    // A game that formats text in every frame would shrink the table of strings at each collection, and then grow it back.
    Patch { file: "lj_gc.c", old: "g->str.num <= (g->str.mask >> 2)", new: "g->str.num <= (g->str.mask >> 5)" },
    // Most numbers that become text are whole, and need none of the work that a fraction takes.
    Patch {
        file: "lj_strfmt_num.c",
        old: "  t.n = n;\n  if (LJ_UNLIKELY((t.u32.hi << 1) >= 0xffe00000)) {\n",
        new: "  t.n = n;\n\
              if (sf == STRFMT_G14 && n > -1e9 && n < 1e9 && n == (int32_t)n && (n != 0 || !t.u32.hi))\n\
              return lj_strfmt_wint(p ? p : lj_buf_more(sb, STRFMT_MAXBUF_INT), (int32_t)n);\n\
              if (LJ_UNLIKELY((t.u32.hi << 1) >= 0xffe00000)) {\n",
    },
    // While files are watched, the top-level locals that a statement uses are its upvalues. LuaJIT allows
    // 60; its compiler has room for 127.
    Patch {
        file: "lj_parse.c",
        old: "#include \"lj_vmevent.h\"\n",
        new: "#include \"lj_vmevent.h\"\n#undef LJ_MAX_UPVAL\n#define LJ_MAX_UPVAL 127\n",
    },
    // The interpreter and compiled code stop for src/profiler/sampler.rs, in place of LuaJIT's own profiler.
    Patch {
        file: "lj_dispatch.c",
        old: "  lj_profile_interpreter(L);\n",
        new: "  { void neap_take_sample(lua_State *, const BCIns *); neap_take_sample(L, pc); }\n",
    },
    Patch {
        file: "lj_record.c",
        old: "  if (J->prof_mode && rec_profile_need(J, J->pt, pc)) {\n    emitir(IRTG(IR_PROF, IRT_NIL), 0, 0);\n",
        new: "  int neap_emit_poll(jit_State *, const BCIns *);\n  if (J->prof_mode && neap_emit_poll(J, pc)) {\n",
    },
    // A listener to the JIT's events has a thread of its own. It finds the game's in a field that the last change frees.
    Patch {
        file: "lj_vmevent.c",
        old: "  hook_vmevent(g);\n",
        new: "  hook_vmevent(g);\n  G2J(g)->prev_pt = (GCproto *)oldL;\n",
    },
    // Compiled code, and then the interpreter, take the sine and cosine of src/sine.rs.
    Patch {
        file: "lj_ir.c",
        old: "#include \"lj_prng.h\"\n",
        new: "#include \"lj_prng.h\"\ndouble neap_sin(double), neap_cos(double);\n\
              #define sin neap_sin\n#define cos neap_cos\n",
    },
    Patch {
        file: "host/buildvm.c",
        old: "sym_decorate(ctx, \"\", extnames[idx])",
        new: "sym_decorate(ctx, strcmp(extnames[idx], \"sin\") && strcmp(extnames[idx], \"cos\") ? \"\" : \"neap_\",\n\
              extnames[idx])",
    },
];

/// The batch file would go on to link `luajit.exe`, which fails for want of src/sine.rs.
pub const MSVC_PATCH: Patch = Patch { file: "msvcbuild.bat", old: "%LJCOMPILE% luajit.c", new: "@exit /b 0" };
