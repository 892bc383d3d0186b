//! Tiled's JSON formats, put as the elements of its XML ones, so that one reader serves both.

use serde_json::Value;

use super::element::{Element, Outcome};

/// The top element of `text`. `whole` stands for the file, and `name` is what it is taken for if it does not say.
pub fn parse(whole: &Element, text: &str, name: &str) -> Outcome<Element> {
    // This refuses deep nesting, which bounds the recursion below.
    let value: Value =
        serde_json::from_str(text).map_err(|error| whole.fault(format_args!("the JSON is damaged ({error})")))?;
    Ok(convert(whole, value["type"].as_str().unwrap_or(name), &value))
}

fn blank(near: &Element, name: &str) -> Element {
    Element::new(&near.file, 0, name)
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        // Some tools write 16 as 16.0.
        _ => value.as_f64().map_or_else(|| value.to_string(), |number| number.to_string()),
    }
}

/// An element whose attributes are some of the keys of `value`, under other names.
fn picked(near: &Element, name: &str, value: &Value, keys: &[(&str, &str)]) -> Element {
    let attributes = keys.iter().filter_map(|&(key, name)| Some((name.into(), plain(value.get(key)?)))).collect();
    Element { attributes, ..blank(near, name) }
}

fn convert(near: &Element, name: &str, value: &Value) -> Element {
    let mut element = blank(near, name);
    for (key, item) in value.as_object().into_iter().flatten() {
        let items = item.as_array().into_iter().flatten();
        let each = |name| items.clone().map(move |item| convert(near, name, item));
        let holding = |name, children| Element { children, ..blank(near, name) };
        match &**key {
            "type" if !matches!(name, "object" | "tile") => {}
            _ if item.is_null() => {}
            "tilesets" => element.children.extend(each("tileset")),
            "tiles" => element.children.extend(each("tile")),
            "objects" => element.children.extend(each("object")),
            "animation" => element.children.push(holding(key, each("frame").collect())),
            "layers" => element.children.extend(items.map(|layer| {
                convert(near, layer["type"].as_str().filter(|&kind| kind != "tilelayer").unwrap_or("layer"), layer)
            })),
            "properties" => element.children.push(match item {
                Value::Object(_) => members(near, item),
                _ => holding(key, items.map(|item| property(near, "property", item)).collect()),
            }),
            "data" if name == "chunk" => element.text = cells(item),
            "data" | "chunks" => {
                let mut data = picked(near, "data", value, &[("compression", "compression")]);
                data.attributes.push(("encoding".into(), value["encoding"].as_str().unwrap_or("csv").into()));
                if key == "data" {
                    data.text = cells(item)
                } else {
                    data.children.extend(each("chunk"))
                }
                element.children.push(data);
            }
            "image" => {
                element.children.push(picked(near, key, value, &[("image", "source"), ("transparentcolor", "trans")]))
            }
            "polygon" | "polyline" => {
                let points: Vec<_> = items.map(|point| format!("{},{}", point["x"], point["y"])).collect();
                element
                    .children
                    .push(Element { attributes: vec![("points".into(), points.join(" "))], ..blank(near, key) });
            }
            "ellipse" | "capsule" | "point" => element.children.extend((*item == true).then(|| blank(near, key))),
            "text" if name == "text" => element.text = plain(item),
            _ if item.is_object() || item.is_array() => element.children.push(convert(near, key, item)),
            _ => element.attributes.push((key.clone(), plain(item))),
        }
    }
    element
}

fn cells(data: &Value) -> String {
    data.as_array().map_or_else(|| plain(data), |cells| cells.iter().map(plain).collect::<Vec<_>>().join(","))
}

/// From an object with a `value`, and perhaps a `name` and a `type`.
fn property(near: &Element, name: &str, described: &Value) -> Element {
    let mut element = picked(near, name, described, &[("name", "name"), ("type", "type")]);
    fill(&mut element, &described["value"]);
    element
}

/// The members of a class, which come without types.
fn members(near: &Element, object: &Value) -> Element {
    let member = |(name, value): (&String, &Value)| {
        let mut element = Element { attributes: vec![("name".into(), name.clone())], ..blank(near, "property") };
        fill(&mut element, value);
        element
    };
    Element { children: object.as_object().into_iter().flatten().map(member).collect(), ..blank(near, "properties") }
}

/// Gives a property its value, and a type that counts unless it has one.
fn fill(element: &mut Element, value: &Value) {
    let (kind, children) = match value {
        Value::Object(_) => ("class", vec![members(element, value)]),
        Value::Array(items) => ("list", items.iter().map(|item| property(element, "item", item)).collect()),
        Value::Bool(_) => ("bool", Vec::new()),
        Value::Number(_) => ("float", Vec::new()),
        _ => ("string", Vec::new()),
    };
    element.attributes.push(("type".into(), kind.into()));
    if children.is_empty() {
        element.attributes.push(("value".into(), plain(value)));
    }
    element.children = children;
}
