//! A file's materials, with their textures and images.

use std::sync::Arc;

use glam::{Affine2, Vec3};
use gltf::json::texture::{self, MagFilter, MinFilter, WrappingMode};
use gltf::json::{Index, Material, material};
use neap_core::assets::Image;
use neap_core::space::model::{AlphaMode, Finish, Model, Sampler, Texture, Wrap};
use neap_core::visual::Filter;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::data::Data;
use super::document::{Document, typed};
use super::{Outcome, at, finite, item, valid};

/// Of all of a model's images together, which then take 2 GiB.
const MAX_PIXELS: u64 = 32 * 4096 * 4096;

/// Where the file's materials and images are in the model. The images are decoded last, as they take longest.
#[derive(Default)]
pub struct Finishes {
    finishes: FxHashMap<Option<usize>, usize>,
    images: FxHashMap<usize, usize>,
}

impl Finishes {
    /// The index in the model of a material, or of glTF's default one.
    pub fn of(&mut self, document: &Document, index: Option<Index<Material>>, model: &mut Model) -> Outcome<usize> {
        let key = index.map(|index| index.value());
        if let Some(&finish) = self.finishes.get(&key) {
            return Ok(finish);
        }
        model.finishes.push(match index {
            Some(index) => {
                let material = item(&document.materials, index, "material")?;
                let raw = &document.raw["materials"][index.value()];
                self.read(document, material, raw).map_err(at("materials", index.value()))?
            }
            None => self.read(document, &Material::default(), &Value::Null)?,
        });
        self.finishes.insert(key, model.finishes.len() - 1);
        Ok(model.finishes.len() - 1)
    }

    fn read(&mut self, document: &Document, material: &Material, raw: &Value) -> Outcome<Finish> {
        let (pbr, extensions) = (&material.pbr_metallic_roughness, material.extensions.as_ref());
        let strength =
            extensions.and_then(|all| all.emissive_strength.as_ref()).map_or(1.0, |own| own.emissive_strength.0);
        let emissive = finite(material.emissive_factor.0.map(|channel| channel * strength), "emissiveFactor")?;
        let [normal_scale] = finite([material.normal_texture.as_ref().map_or(1.0, |map| map.scale)], "scale")?;
        let fraction = |number: f32| number.clamp(0.0, 1.0);
        Ok(Finish {
            name: material.name.clone().unwrap_or_default(),
            color: pbr.base_color_factor.0.map(fraction),
            metallic: fraction(pbr.metallic_factor.0),
            roughness: fraction(pbr.roughness_factor.0),
            emissive: Vec3::from(emissive).max(Vec3::ZERO),
            normal_scale,
            occlusion_strength: material.occlusion_texture.as_ref().map_or(1.0, |map| fraction(map.strength.0)),
            // From the JSON itself, since the types of two of these have no room for a transform.
            color_map: self.texture(document, &raw["pbrMetallicRoughness"]["baseColorTexture"])?,
            metallic_roughness_map: self.texture(document, &raw["pbrMetallicRoughness"]["metallicRoughnessTexture"])?,
            normal_map: self.texture(document, &raw["normalTexture"])?,
            occlusion_map: self.texture(document, &raw["occlusionTexture"])?,
            emissive_map: self.texture(document, &raw["emissiveTexture"])?,
            alpha: match valid(&material.alpha_mode, "alphaMode")? {
                material::AlphaMode::Opaque => AlphaMode::Opaque,
                material::AlphaMode::Mask => {
                    AlphaMode::Mask(material.alpha_cutoff.map_or(0.5, |at| at.0.clamp(0.0, 2.0)))
                }
                material::AlphaMode::Blend => AlphaMode::Blend,
            },
            is_unlit: extensions.is_some_and(|all| all.unlit.is_some()),
            is_double_sided: material.double_sided,
        })
    }

    fn texture(&mut self, document: &Document, raw: &Value) -> Outcome<Option<Texture>> {
        let Some(info) = typed::<Option<texture::Info>>(raw)? else { return Ok(None) };
        let texture = item(&document.textures, info.index, "texture")?;
        let (place, raw) = (at("textures", info.index.value()), &document.raw["textures"][info.index.value()]);
        let webp: Option<_> = typed(&raw["extensions"]["EXT_texture_webp"]["source"]).map_err(&place)?;
        let Some(source) = webp.or(raw.get("source").map(|_| texture.source)) else { return Ok(None) };
        item(&document.images, source, "image").map_err(&place)?;
        let sampler = texture.sampler.map(|index| {
            read_sampler(item(&document.samplers, index, "sampler")?).map_err(at("samplers", index.value()))
        });
        let sampler = sampler.transpose().map_err(&place)?.unwrap_or_default();

        let own = info.extensions.and_then(|all| all.texture_transform).unwrap_or_default();
        let transform = Affine2::from_scale_angle_translation(own.scale.0.into(), -own.rotation.0, own.offset.0.into());
        finite(transform.to_cols_array(), "KHR_texture_transform")?;
        let uv_set = own.tex_coord.unwrap_or(info.tex_coord) as usize;
        if uv_set > 1 {
            return Err(format!("a texture lies on TEXCOORD_{uv_set}, and Neap reads the first two sets"));
        }
        let next = self.images.len();
        Ok(Some(Texture { image: *self.images.entry(source.value()).or_insert(next), uv_set, transform, sampler }))
    }

    /// Gives the model the images that its finishes show.
    pub fn finish(self, data: &mut Data, model: &mut Model) -> Outcome<()> {
        let mut order: Vec<_> = self.images.into_iter().collect();
        order.sort_unstable_by_key(|&(_, place)| place);
        let (mut files, mut pixels, mut bytes) = (Vec::new(), 0, 0);
        for (index, _) in order {
            let file = data.image(index).map_err(at("images", index))?;
            let (width, height) = Image::measure(&file).map_err(at("images", index))?;
            (pixels, bytes) = (pixels + u64::from(width) * u64::from(height), bytes + file.len() as u64);
            if pixels.max(bytes / 2) > MAX_PIXELS {
                return Err(format!("its images have more than {MAX_PIXELS} pixels in all, which is the limit"));
            }
            files.push((index, file));
        }
        for (index, file) in files {
            model.images.push(Arc::new(Image::decode(&file).map_err(at("images", index))?));
        }
        Ok(())
    }
}

fn read_sampler(sampler: &texture::Sampler) -> Outcome<Sampler> {
    let wrap = |mode, key| {
        valid(mode, key).map(|mode| match mode {
            WrappingMode::ClampToEdge => Wrap::Clamp,
            WrappingMode::MirroredRepeat => Wrap::Mirror,
            WrappingMode::Repeat => Wrap::Repeat,
        })
    };
    let filter = |is_nearest| if is_nearest { Filter::Nearest } else { Filter::Linear };
    let large = sampler.mag_filter.as_ref().map_or(Ok(MagFilter::Linear), |own| valid(own, "magFilter"))?;
    let small = sampler.min_filter.as_ref().map_or(Ok(MinFilter::LinearMipmapLinear), |own| valid(own, "minFilter"))?;
    use MinFilter::*;
    Ok(Sampler {
        wrap: [wrap(&sampler.wrap_s, "wrapS")?, wrap(&sampler.wrap_t, "wrapT")?],
        magnify: filter(large == MagFilter::Nearest),
        minify: filter(matches!(small, Nearest | NearestMipmapNearest | NearestMipmapLinear)),
        mipmap: filter(matches!(small, NearestMipmapNearest | LinearMipmapNearest)),
        skips_mipmaps: matches!(small, Nearest | Linear),
    })
}
