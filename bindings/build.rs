//! Builds LuaJIT with the defines and source changes that Neap relies on.
//!
//! `luajit-src` has no hook for source changes, but it leaves its copy of the source in `OUT_DIR`.
//! So it builds once, the copy is edited, and what changed is built again.

mod luajit_patches;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use luajit_patches::{MSVC_PATCH, PATCHES, Patch};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const DEFINES: [&str; 4] = [
    // Compiled loops poll for a hook, which lets the watchdog stop them.
    "-DLUAJIT_ENABLE_CHECKHOOK",
    // No random seeds: `pairs` over string keys has the same order in every run.
    "-DLUAJIT_SECURITY_STRID=0",
    "-DLUAJIT_SECURITY_STRHASH=0",
    "-DLUAJIT_SECURITY_PRNG=0",
];

/// The C of hot reload and of the profiler, which uses LuaJIT's private headers.
const INTERNALS: &str = "src/reload/internals";
const PROFILER: &str = "src/profiler/internals";

fn main() -> Result<()> {
    println!("cargo:rerun-if-changed=build.rs");
    println!("cargo:rerun-if-changed=luajit_patches.rs");
    println!("cargo:rerun-if-changed=luajit_interning.h");
    println!("cargo:rerun-if-changed=luajit_lookahead.h");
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
