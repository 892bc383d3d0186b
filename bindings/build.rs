//! Builds LuaJIT with the defines and source changes that Neap relies on.
//!
//! `luajit-src` has no hook for source changes, but it leaves its copy of the source in `OUT_DIR`.
//! So it builds once, the copy is edited, and what changed is built again.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const DEFINES: [&str; 4] = [
    // Compiled loops poll for a hook, which lets the watchdog stop them.
    "-DLUAJIT_ENABLE_CHECKHOOK",
    // No random seeds: `pairs` over string keys has the same order in every run.
    "-DLUAJIT_SECURITY_STRID=0",
    "-DLUAJIT_SECURITY_STRHASH=0",
    "-DLUAJIT_SECURITY_PRNG=0",
];

struct Patch {
    file: &'static str,
    old: &'static str,
    new: &'static str,
}

/// The C of hot reload and of the profiler, which uses LuaJIT's private headers.
const INTERNALS: &str = "src/reload/internals";
const PROFILER: &str = "src/profiler/internals";

const PATCHES: &[Patch] = &[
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
    // A key's place in a table then depends on its text alone, not on what was interned before it.
    Patch {
        file: "lj_str.c",
        old: "STRID_RESEED_INTERVAL\n  s->sid = g->str.id++;",
        new: "STRID_RESEED_INTERVAL\n  s->sid = hash;",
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
const MSVC_PATCH: Patch = Patch { file: "msvcbuild.bat", old: "%LJCOMPILE% luajit.c", new: "@exit /b 0" };

fn main() -> Result<()> {
    println!("cargo:rerun-if-changed=build.rs");
    println!("cargo:rerun-if-changed={INTERNALS}");
    println!("cargo:rerun-if-changed={PROFILER}");
    let target = env::var("TARGET")?;
    let is_msvc = target.contains("msvc");
    // SAFETY: a build script has one thread, so nothing reads the environment meanwhile.
    unsafe { env::set_var(if is_msvc { "CL" } else { "TARGET_CFLAGS" }, DEFINES.join(" ")) };

    // LuaJIT's assertions stay off in debug builds too, so that tests run the VM that ships.
    let artifacts = luajit_src::Build::new().lua52compat(true).debug(false).try_build()?;
    let source = PathBuf::from(env::var("OUT_DIR")?).join("luajit-build/src");
    for patch in PATCHES.iter().chain(is_msvc.then_some(&MSVC_PATCH)) {
        apply(patch, &source)?;
    }

    let (mut command, archive) =
        if is_msvc { (msvc_command(&source, &target)?, "lua51.lib") } else { (make_command(&target), "libluajit.a") };
    // The batch file's status does not tell of a failure, and the first archive must not pass for the patched one.
    fs::remove_file(source.join(archive))?;
    if !command.current_dir(&source).status()?.success() || !fs::exists(source.join(archive))? {
        return Err(format!("building the patched LuaJIT failed: {command:?}").into());
    }
    fs::copy(source.join(archive), artifacts.lib_dir().join(archive))?;

    // It calls into LuaJIT, so it comes first on the linker's command line.
    cc::Build::new()
        .files(["closures.c", "heap.c", "trace.c"].map(|file| Path::new(INTERNALS).join(file)))
        .files(["references.c", "sampling.c"].map(|file| Path::new(PROFILER).join(file)))
        .includes([&source, Path::new(INTERNALS)])
        .define("LUAJIT_ENABLE_LUA52COMPAT", None)
        .opt_level(2)
        .try_compile("neap_internals")?;
    artifacts.print_cargo_metadata();
    Ok(())
}

fn apply(patch: &Patch, source: &Path) -> Result<()> {
    let path = source.join(patch.file);
    let text = fs::read_to_string(&path)?;
    if text.matches(patch.old).count() != 1 {
        return Err(format!("the change to LuaJIT's {} no longer applies", patch.file).into());
    }
    fs::write(&path, text.replace(patch.old, patch.new))?;
    // File times may be too coarse for make to see the edit.
    if let Ok(true) = fs::exists(path.with_extension("o")) {
        fs::remove_file(path.with_extension("o"))?;
    }
    Ok(())
}

/// The settings that `luajit-src` gave its own run of make.
fn make_command(target: &str) -> Command {
    let mut tools = cc::Build::new();
    let compiler = tools.warnings(false).get_compiler();
    let mut make = Command::new(if target.contains("bsd") { "gmake" } else { "make" });
    make.args(["-e", "libluajit.a"])
        .env("BUILDMODE", "static")
        .env("XCFLAGS", "-fPIC -DLUAJIT_ENABLE_LUA52COMPAT")
        .env("STATIC_CC", format!("{} {}", compiler.path().display(), compiler.cflags_env().display()))
        .env("TARGET_AR", format!("{} rcus", tools.get_archiver().get_program().display()));
    if target.contains("darwin") && env::var_os("MACOSX_DEPLOYMENT_TARGET").is_none() {
        make.env("MACOSX_DEPLOYMENT_TARGET", if target.starts_with("x86_64") { "10.14" } else { "11.0" });
    } else if target.contains("windows") {
        make.env("TARGET_SYS", "Windows");
    }
    make
}

fn msvc_command(source: &Path, target: &str) -> Result<Command> {
    let compiler = cc::windows_registry::find_tool(target, "cl.exe").ok_or("cl.exe was not found")?;
    let mut build = Command::new(source.join("msvcbuild.bat"));
    build.args(["lua52compat", "static"]).envs(compiler.get_envs());
    Ok(build)
}
