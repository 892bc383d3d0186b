//! The shader kind of asset. Nothing here needs a GPU.
//!
//! A game's file declares uniforms and textures with no bindings, and a function `fragment`. `reflect` finds those,
//! and `assemble` puts the engine's WGSL after the file, which so keeps its line numbers. naga checks the result.

mod assemble;
mod mistake;
mod reflect;
mod weight;
mod words;

use std::sync::{Arc, LazyLock};

use neap_core::assets::{Assets, Decoded, Loader};
use neap_core::material::Shader;
use neap_core::text;
use wgpu::naga;

#[cfg(feature = "3d")]
pub use assemble::SHADOW;
pub use assemble::{FRAGMENT, Purpose, VERTEX, assemble};
use mistake::Mistake;

/// The most textures of one shader.
pub const MAX_TEXTURES: usize = 8;
/// The most passes before the last. effect.wgsl has as many pictures.
pub const MAX_PASSES: usize = 4;
const MAX_FILE_BYTES: usize = 64 << 10;
/// naga recurses once for each operator of an expression, and for each `else if`.
const STACK_BYTES: usize = 512 << 20;

macro_rules! stock {
    ($($name:literal $(+ $rest:literal)?),*) => {
        [$(($name, concat!(include_str!(concat!("stock/", $name, ".wgsl")) $(, include_str!($rest))?))),*]
    };
}

const STOCK: [(&str, &str); 8] = stock![
    "bloom" + "stock/bell.wgsl",
    "blur" + "stock/bell.wgsl",
    "crt",
    "dissolve",
    "flash",
    "grayscale",
    "outline",
    "vignette"
];

/// Teaches `assets` shader files, and the stock shaders by their bare names.
pub fn register(assets: &mut Assets) {
    assets.register(ShaderLoader(None));
    STOCK.into_iter().for_each(|(name, code)| assets.define(name, ShaderLoader(Some(code))));
}

/// The shader that changes nothing.
pub fn plain() -> Arc<Shader> {
    const CODE: &str = "fn fragment(pixel: Pixel) -> vec4f { return pixel.color; }";
    static PLAIN: LazyLock<Arc<Shader>> = LazyLock::new(|| Arc::new(Shader { code: CODE.into(), ..Shader::default() }));
    PLAIN.clone()
}

/// Runs `compile` where neither deep recursion nor a panic can end the game.
pub fn sheltered<T: Send>(compile: impl FnOnce() -> Result<T, String> + Send) -> Result<T, String> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, compile);
        let thread = thread.map_err(|error| format!("the shader compiler could not start: {error}"))?;
        thread.join().unwrap_or_else(|_| Err("the shader compiler failed on it".into()))
    })
}

/// Reads files, or else this code.
struct ShaderLoader(Option<&'static str>);

impl Loader for ShaderLoader {
    fn kind(&self) -> &'static str {
        "shader"
    }

    fn extensions(&self) -> &[&'static str] {
        &["wgsl"]
    }

    fn decode(&self, bytes: Vec<u8>) -> Result<Decoded, String> {
        let bytes = self.0.map_or(&*bytes, str::as_bytes);
        if bytes.len() > MAX_FILE_BYTES {
            return Err(format!("a shader has at most {MAX_FILE_BYTES} bytes, and this one has {}", bytes.len()));
        }
        let text = text::decode(bytes).map_err(|error| error.to_string())?.replace("\r\n", "\n").replace('\r', "\n");
        let shader = sheltered(|| read(&text).map_err(|mistake| mistake.to_string()))?;
        Ok(Decoded::new(shader, text.len()))
    }
}

fn read(text: &str) -> Result<Shader, Mistake> {
    let shader = reflect::reflect(&words::without_comments(text)?)?;
    for purpose in [Purpose::Surface { has_shapes: true }, Purpose::Effect { pass: shader.passes.len() }] {
        let module = naga::front::wgsl::parse_str(&assemble(&shader, purpose));
        let module = module.map_err(|error| Mistake::of_parser(&error, &shader.code))?;
        // With no capabilities beyond those of every GPU, so that what passes here runs everywhere.
        let mut validator = naga::valid::Validator::new(Default::default(), Default::default());
        validator.validate(&module).map_err(|error| Mistake::of_validator(&error, &shader.code))?;
        weight::check_module(&module, &shader.code)?;
    }
    Ok(shader)
}

#[cfg(test)]
mod tests;
