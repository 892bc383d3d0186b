//! Custom properties.

use neap_core::color::Color;

use super::element::{Element, Outcome, boolean};
use crate::map::{Properties, Property};

/// Those of `owner`. Of two with one name, the later counts.
pub fn properties(owner: &Element) -> Outcome<Properties> {
    let mut properties = Properties::new();
    for list in owner.all("properties") {
        list.allow(&["property"])?;
        for property in &list.children {
            properties.insert(property.string("name"), value(property)?);
        }
    }
    Ok(properties)
}

/// As scripts write one.
pub fn color_text(color: Color) -> String {
    format!("#{:08x}", u32::from_be_bytes(color.to_bytes()))
}

fn value(property: &Element) -> Outcome<Property> {
    let text = property.get("value").unwrap_or(&property.text);
    Ok(match property.word("type", ["string", "int", "float", "object", "bool", "color", "file", "class", "list"])? {
        "int" | "float" | "object" => {
            let finite = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
            Property::Number(property.read("value", "a finite number", finite)?.unwrap_or_default())
        }
        "bool" => Property::Boolean(property.read("value", "true or false", boolean)?.unwrap_or_default()),
        "class" => Property::Members(properties(property)?),
        "list" => Property::List(property.all("item").map(value).collect::<Outcome<_>>()?),
        "color" if !text.is_empty() => Property::Text(property.color("value")?.map(color_text).unwrap_or_default()),
        "file" if !text.is_empty() => Property::Text(property.resolve(text).unwrap_or_else(|| text.into())),
        _ => Property::Text(text.into()),
    })
}
