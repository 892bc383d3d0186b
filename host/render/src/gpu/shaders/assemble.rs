//! Putting the engine's WGSL after a game's.

use std::fmt::Write as _;
use std::sync::LazyLock;

use neap_core::material::{Scalar, Shader, Uniform};

use super::{MAX_PASSES, words};

/// The entry points of what [`assemble`] gives.
pub const VERTEX: &str = "neap_shaded_vertex";
pub const FRAGMENT: &str = "neap_shaded_fragment";
/// For a mesh, in place of that: it only leaves out the holes.
#[cfg(feature = "3d")]
pub const SHADOW: &str = "neap_shadow_fragment";

/// The engine's names go behind this, which leaves all others to the game.
pub const PREFIX: &str = "neap_";
/// The names that the engine declares for the game, besides those that read passes.
const PUBLIC: [&str; 8] =
    ["Pixel", "source", "lit", "IS_POST_EFFECT", "linear_clamp", "linear_repeat", "nearest_clamp", "nearest_repeat"];

const PIXEL_FILE: &str = include_str!("pixel.wgsl");
static SURFACE: LazyLock<String> =
    LazyLock::new(|| hide_names(&[PIXEL_FILE, include_str!("../quads.wgsl"), include_str!("surface.wgsl")].concat()));
static EFFECT: LazyLock<String> = LazyLock::new(|| hide_names(&[PIXEL_FILE, include_str!("effect.wgsl")].concat()));
static MESH: LazyLock<String> = LazyLock::new(|| {
    let files =
        [PIXEL_FILE, include_str!("../space/view.wgsl"), include_str!("lighting.wgsl"), include_str!("model.wgsl")];
    hide_names(&files.concat())
});

/// What a shader is assembled for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    /// Drawing quads. Without shapes, cheaper code does.
    Surface { has_shapes: bool },
    /// A pass of a post effect, counted from 0. The one after the shader's `passes` is `fragment`.
    Effect { pass: usize },
    /// Drawing a model.
    #[cfg(feature = "3d")]
    Mesh(crate::gpu::space::MeshUse),
}

fn hide_names(file: &str) -> String {
    let code = words::without_comments(file).unwrap_or_default();
    let declared = words::declared(&code);
    let is_hidden = |word| !PUBLIC.contains(&word) && declared.iter().any(|&(_, name)| name == word);
    let (mut hidden, mut copied) = (String::new(), 0);
    for (offset, _) in words::words(&code).filter(|&(_, word)| is_hidden(word)) {
        hidden.extend([&code[copied..offset], PREFIX]);
        copied = offset;
    }
    hidden + &code[copied..]
}

/// Whether the engine's code declares `name`, or calls one of WGSL's functions by it.
pub fn is_taken(name: &str) -> bool {
    let is_called = |code: &&String| {
        words::words(code).any(|(offset, word)| {
            word == name && code[offset + word.len()..].starts_with('(') && !code[..offset].ends_with('@')
        })
    };
    name.starts_with(PREFIX)
        || name.starts_with("read_pass_")
        || PUBLIC.contains(&name)
        || [&*SURFACE, &*EFFECT, &*MESH].iter().any(is_called)
}

/// `code` with just enough after it to be parsed.
pub fn with_stand_ins(code: &str) -> String {
    let mut text = format!("{code}\n{}const IS_POST_EFFECT = false;\n", hide_names(PIXEL_FILE));
    for name in (1..=MAX_PASSES).map(|pass| format!("read_pass_{pass}")).chain(["source".into()]) {
        _ = writeln!(text, "fn {name}(uv: vec2f) -> vec4f {{ return vec4f(); }}");
    }
    text + "fn lit(color: vec4f) -> vec4f { return color; }\n"
}

/// A whole module, which begins with the shader's code.
pub fn assemble(shader: &Shader, purpose: Purpose) -> String {
    let last = shader.passes.len();
    let (engine, pass, constants) = match purpose {
        Purpose::Surface { has_shapes } => (&*SURFACE, last, format!("const neap_has_shapes = {has_shapes};")),
        Purpose::Effect { pass } => (&*EFFECT, pass, format!("const neap_is_last_pass = {};", pass >= last)),
        #[cfg(feature = "3d")]
        Purpose::Mesh(how) => (&*MESH, last, how.constants()),
    };
    let function = if pass >= last { "fragment".into() } else { format!("pass_{}", pass + 1) };
    let margin = if shader.has_margin { "margin()" } else { "0.0" };
    let mut text = format!(
        "{}\n{engine}\n{constants}\n\
         fn neap_fragment(pixel: Pixel) -> vec4f {{ return {function}(pixel); }}\n\
         fn neap_margin() -> f32 {{ return {margin}; }}\n\
         fn neap_load_uniforms() {{\n",
        shader.code
    );
    let mut row = 0;
    for uniform in &shader.uniforms {
        load(uniform, row, &mut text);
        row += uniform.length.unwrap_or(1);
    }
    text += "}\n";
    for pass in 1..=shader.passes.len() {
        let color = match purpose {
            Purpose::Effect { .. } => format!("textureSampleLevel(neap_picture_{pass}, linear_clamp, uv, 0.0)"),
            _ => format!("saturate(pass_{pass}(neap_pixel_at(uv)))"),
        };
        _ = writeln!(text, "fn read_pass_{pass}(uv: vec2f) -> vec4f {{ return {color}; }}");
    }
    text
}

/// Writes the statements that set a uniform, whose items have a row each from `first_row` on.
fn load(uniform: &Uniform, first_row: usize, text: &mut String) {
    for item in 0..uniform.length.unwrap_or(1) {
        let bits = format!("neap_values.rows[{}].{}", first_row + item, &"xyzw"[..uniform.width]);
        let to = |scalar| match uniform.width {
            1 => format!("bitcast<{scalar}>({bits})"),
            width => format!("bitcast<vec{width}<{scalar}>>({bits})"),
        };
        let value = match uniform.scalar {
            Scalar::Float => to("f32"),
            Scalar::Signed => to("i32"),
            Scalar::Unsigned => to("u32"),
            Scalar::Bool => format!("{bits} != 0u"),
        };
        let index = uniform.length.map(|_| format!("[{item}]")).unwrap_or_default();
        _ = writeln!(text, "{}{index} = {value};", uniform.name);
    }
}
