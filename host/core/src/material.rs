//! Shaders, and the values that a node gives one. The renderer reads shader files.

use crate::assets::AssetId;
use crate::suggest;

/// The data of an asset of kind shader, which has been found valid.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Shader {
    /// The game's WGSL, line for line, with its uniforms and textures declared as the renderer supplies them.
    pub code: String,
    /// In the order of the file.
    pub uniforms: Vec<Uniform>,
    /// Their names, in the order of the file.
    pub textures: Vec<String>,
    /// For each pass before the last: its resolution, as a fraction of the picture's.
    pub passes: Vec<f32>,
    /// Whether it says how far it draws outside a figure.
    pub has_margin: bool,
    /// False if its picture cannot change with time alone.
    pub may_use_time: bool,
}

/// What the numbers of a uniform are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scalar {
    /// `f32`.
    Float,
    /// `i32`.
    Signed,
    /// `u32`.
    Unsigned,
    /// `bool`, as 0 or 1.
    Bool,
}

/// A value that a shader lets the game set.
#[derive(Debug, Clone, PartialEq)]
pub struct Uniform {
    /// As in the file.
    pub name: String,
    /// What its numbers are.
    pub scalar: Scalar,
    /// The numbers in one item: 1, or a vector's.
    pub width: usize,
    /// How many items it has, if it is an array.
    pub length: Option<usize>,
    /// The numbers of all its items.
    pub default: Vec<f64>,
}

impl Shader {
    /// The uniform called `name`, or else the end of a sentence that begins with the shader's name.
    pub fn uniform(&self, name: &str) -> Result<&Uniform, String> {
        let names = self.uniforms.iter().map(|uniform| uniform.name.as_str());
        let found = self.uniforms.iter().find(|uniform| uniform.name == name);
        found.ok_or_else(|| match self.textures.iter().any(|texture| texture == name) {
            true => format!("has '{name}' as a texture, which is set in 'textures'"),
            false => format!("has no uniform '{name}'{}", suggest::hint(name, names)),
        })
    }

    /// Fails as [`Shader::uniform`] does, unless there is a texture called `name`.
    pub fn check_texture(&self, name: &str) -> Result<(), String> {
        let names = self.textures.iter().map(String::as_str);
        match names.clone().any(|texture| texture == name) {
            true => Ok(()),
            false => Err(format!("has no texture '{name}'{}", suggest::hint(name, names))),
        }
    }
}

/// What a node does with a [`Material`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Draws its own figures with it.
    Surface,
    /// Redraws a finished picture with it.
    PostEffect,
}

/// A shader with values. They go by name, so they outlast an edit of the shader.
#[derive(Debug, Clone, PartialEq)]
pub struct Material {
    /// An asset of kind shader.
    pub shader: AssetId,
    /// The uniforms that have been set.
    pub uniforms: Vec<(String, Vec<f64>)>,
    /// The textures that have been set, each to an asset of kind image.
    pub textures: Vec<(String, AssetId)>,
    /// Whether it is also for the node's descendants that have none.
    pub covers_subtree: bool,
}

impl Material {
    /// `shader` with its defaults.
    pub fn new(shader: AssetId) -> Self {
        Self { shader, uniforms: Vec::new(), textures: Vec::new(), covers_subtree: false }
    }

    /// The numbers that were set, unless an edit has changed how many the uniform takes; else its default.
    pub fn numbers<'a>(&'a self, uniform: &'a Uniform) -> &'a [f64] {
        let own = self.uniforms.iter().find(|(name, _)| *name == uniform.name).map(|(_, numbers)| numbers);
        own.filter(|numbers| numbers.len() == uniform.default.len()).unwrap_or(&uniform.default)
    }

    /// The image of the texture called `name`, if it was set.
    pub fn texture(&self, name: &str) -> Option<AssetId> {
        self.textures.iter().find(|(own, _)| own == name).map(|&(_, image)| image)
    }

    /// Sets a uniform, or gives it back its default.
    pub fn set_uniform(&mut self, name: &str, numbers: Option<Vec<f64>>) {
        set(&mut self.uniforms, name, numbers);
    }

    /// Sets a texture, or takes its image away.
    pub fn set_texture(&mut self, name: &str, image: Option<AssetId>) {
        set(&mut self.textures, name, image);
    }

    pub(crate) fn assets(&self) -> impl Iterator<Item = AssetId> {
        self.textures.iter().map(|&(_, image)| image).chain([self.shader])
    }
}

fn set<T>(entries: &mut Vec<(String, T)>, name: &str, value: Option<T>) {
    match (entries.binary_search_by(|(own, _)| own.as_str().cmp(name)), value) {
        (Ok(index), Some(value)) => entries[index].1 = value,
        (Ok(index), None) => drop(entries.remove(index)),
        (Err(index), Some(value)) => entries.insert(index, (name.into(), value)),
        (Err(_), None) => {}
    }
}
