//! Layers and their groups.

use glam::{DVec2, DVec4};

use super::Reader;
use super::element::{Element, Outcome};
use super::properties::properties;
use crate::map::{Content, Layer};

impl Reader<'_> {
    /// Reads the layers in `holder`, which is the map or the group at that index.
    pub(super) fn read_layers(&mut self, holder: &Element, group: Option<usize>) -> Outcome {
        for element in &holder.children {
            let mut offset = element.pair("offsetx", "offsety", 0.0)?;
            let content = match &*element.name {
                "layer" => {
                    element.allow(&["properties", "data"])?;
                    Content::Tiles { cells: self.read_cells(element)? }
                }
                "objectgroup" => Content::Objects { objects: self.read_objects(element)? },
                "imagelayer" => {
                    element.allow(&["properties", "image"])?;
                    // Old maps place an image by these.
                    if element.get("offsetx").is_none() {
                        offset = element.pair("x", "y", 0.0)?;
                    }
                    let image = element.child("image").filter(|image| image.get("source") != Some(""));
                    let repeats = [element.flag("repeatx", false)?, element.flag("repeaty", false)?];
                    Content::Image { image: image.map(|image| self.read_image(image)).transpose()?.unzip().0, repeats }
                }
                "group" => {
                    element.allow(&["properties", "layer", "objectgroup", "imagelayer", "group"])?;
                    Content::Group
                }
                _ => continue,
            };
            let above = group.map(|group| &self.layers[group]);
            // Tiled shows no tint for one that lacks its `#`.
            let tint = element.color("tintcolor")?.filter(|_| element.string("tintcolor").starts_with('#'));
            let tint = tint.map_or(DVec4::ONE, |color| color.0.into());
            let parallax = element.pair("parallaxx", "parallaxy", 1.0)?;
            let blend = element.word("mode", ["normal", "add", "multiply", "screen"])?;
            let layer = Layer {
                id: element.whole("id")?.unwrap_or_default(),
                name: element.string("name"),
                class: element.class(),
                group,
                offset: offset.into(),
                alpha: element.number("opacity", 1.0)?,
                visible: element.flag("visible", true)?,
                tint: (tint * above.map_or(DVec4::ONE, |above| above.tint.into())).into(),
                blend: above.filter(|_| blend == "normal").map_or(blend, |above| above.blend),
                parallax: (parallax * above.map_or(DVec2::ONE, |above| above.parallax.into())).into(),
                properties: properties(element)?,
                content,
            };
            self.layers.push(layer);
            if element.name == "group" {
                self.read_layers(element, Some(self.layers.len() - 1))?;
            }
        }
        Ok(())
    }
}
