//! Materials and post effects. A script works on a draft, which it then gives to a node.

use std::borrow::Cow;
use std::sync::Arc;

use glam::uvec2;
use neap_core::assets::AssetId;
use neap_core::material::{Material, Role, Scalar, Shader};
use neap_core::scene::Slot;
use neap_core::target;

use crate::Host;
use crate::declare::{Refusal, Reply};

/// The material that a script is putting together.
#[derive(Default)]
pub struct Draft {
    material: Option<Material>,
    /// For the next uniform.
    numbers: Vec<f64>,
}

fn role(is_effect: bool) -> Role {
    if is_effect { Role::PostEffect } else { Role::Surface }
}

fn no_draft() -> Refusal {
    Refusal("there is no draft of a material".into())
}

fn draft(host: &mut Host) -> Reply<&mut Material> {
    host.draft.material.as_mut().ok_or_else(no_draft)
}

fn shader(host: &mut Host) -> Reply<Arc<Shader>> {
    let id = draft(host)?.shader;
    Ok(host.world.assets.get(id)?)
}

/// Puts the shader's name before what `ask` finds wrong.
fn ask<T>(host: &mut Host, ask: impl FnOnce(&Shader, &Material) -> Result<T, String>) -> Reply<T> {
    let (shader, material) = (shader(host)?, draft(host)?);
    let (id, answer) = (material.shader, ask(&shader, material));
    answer.or_else(|problem| refuse!("the shader '{}' {problem}", host.world.assets.path(id)))
}

natives!(
    /// The names of the draft's uniforms, and those of its textures.
    fn names(host: &mut Host) -> Reply<(Vec<String>, Vec<String>)> {
        let shader = shader(host)?;
        Ok((shader.uniforms.iter().map(|uniform| uniform.name.clone()).collect(), shader.textures.clone()))
    }

    /// Makes or resizes a render target, and gives its path.
    fn define_target(host: &mut Host, name: String, width: f64, height: f64) -> Reply<String> {
        if ![width, height].iter().all(|side| (1.0..=target::MAX_SIDE.into()).contains(side)) {
            refuse!("a render target has at most {} pixels a side, not {width}x{height}", target::MAX_SIDE);
        }
        let id = target::define(&mut host.world.assets, &name, uvec2(width as u32, height as u32))?;
        Ok(host.world.assets.path(id).into())
    }
);

fast_natives!(
    /// Begins a draft, with all of the shader's defaults.
    fn begin(host: &mut Host, shader: AssetId) -> Reply {
        host.draft = Draft { material: Some(Material::new(shader)), numbers: Vec::new() };
        Ok(())
    }

    /// Begins with a copy of a node's material or post effect.
    fn copy(host: &mut Host, node: Slot, is_effect: bool) -> Reply {
        host.draft = Draft { material: host.world.scene.material(node, role(is_effect)).cloned(), numbers: Vec::new() };
        Ok(())
    }

    /// The draft's shader, and whether it covers a subtree.
    fn modes(host: &mut Host) -> Reply<(AssetId, bool)> {
        draft(host).map(|material| (material.shader, material.covers_subtree))
    }

    /// Sets what `modes` gives.
    fn set_modes(host: &mut Host, shader: AssetId, covers_subtree: bool) -> Reply {
        draft(host).map(|material| (material.shader, material.covers_subtree) = (shader, covers_subtree))
    }

    /// How many numbers a uniform of the draft takes, whether it is an array, and whether it is a bool.
    fn shape(host: &mut Host, name: Cow<'_, str>) -> Reply<(usize, bool, bool)> {
        ask(host, |shader, _| {
            let uniform = shader.uniform(&name)?;
            Ok((uniform.default.len(), uniform.length.is_some(), uniform.scalar == Scalar::Bool))
        })
    }

    /// One of the numbers of a uniform of the draft, counted from 1.
    fn number(host: &mut Host, name: Cow<'_, str>, index: usize) -> Reply<Option<f64>> {
        ask(host, |shader, material| Ok(material.numbers(shader.uniform(&name)?).get(index.wrapping_sub(1)).copied()))
    }

    /// Adds a number for `set_uniform`.
    fn add_number(host: &mut Host, number: f64) -> Reply {
        host.draft.numbers.push(number);
        Ok(())
    }

    /// Sets a uniform of the draft to the numbers that were added; with none, to its default.
    fn set_uniform(host: &mut Host, name: Cow<'_, str>) -> Reply {
        let numbers = Some(std::mem::take(&mut host.draft.numbers)).filter(|numbers| !numbers.is_empty());
        draft(host).map(|material| material.set_uniform(&name, numbers))
    }

    /// The image of a texture of the draft.
    fn texture(host: &mut Host, name: Cow<'_, str>) -> Reply<Option<AssetId>> {
        ask(host, |shader, material| shader.check_texture(&name).map(|()| material.texture(&name)))
    }

    /// Sets a texture of the draft.
    fn set_texture(host: &mut Host, name: Cow<'_, str>, image: Option<AssetId>) -> Reply {
        ask(host, |shader, _| shader.check_texture(&name))?;
        draft(host).map(|material| material.set_texture(&name, image))
    }

    /// Unsets all of the draft's textures, or else all of its uniforms.
    fn clear(host: &mut Host, textures: bool) -> Reply {
        draft(host).map(|material| if textures { material.textures.clear() } else { material.uniforms.clear() })
    }

    /// Gives the draft to a node.
    fn attach(host: &mut Host, node: Slot, is_effect: bool) -> Reply {
        let material = host.draft.material.take().ok_or_else(no_draft)?;
        Ok(host.world.scene.set_material(node, role(is_effect), material)?)
    }

    /// Takes a node's material or post effect away.
    fn detach(host: &mut Host, node: Slot, is_effect: bool) -> Reply {
        host.world.scene.remove_material(node, role(is_effect));
        Ok(())
    }

    /// Whether an asset is a render target.
    fn is_target(host: &mut Host, asset: AssetId) -> Reply<bool> {
        Ok(target::is_target(&host.world.assets, asset))
    }
);
