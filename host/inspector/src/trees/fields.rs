//! The widgets for a node's keys and a leaf's parameters. They change only what the user has changed.

use egui::{ComboBox, DragValue, Label, TextEdit, Ui};
use serde_json::{Map, Value as Json};

use super::palette::Field;

const WIDTH: f32 = 100.0;

pub(super) fn field(name: &str, kind: &str) -> Field {
    Field { name: name.into(), types: vec![kind.into()], ..Field::default() }
}

/// Rows of a grid: those of `fields`, and then one for each value that none of them is for, but for `skipped`.
pub(super) fn show(ui: &mut Ui, fields: &[Field], values: &mut Map<String, Json>, skipped: &[&str]) {
    let is_stray = |name: &str| !skipped.contains(&name) && fields.iter().all(|field| field.name != name);
    let strays = values.iter().filter(|(name, _)| is_stray(name)).map(|(name, value)| field(name, type_of(value)));
    for field in fields.iter().chain(&strays.collect::<Vec<_>>()) {
        let mut value = values.get(&field.name).cloned();
        let label = ui.add(Label::new(&field.name).extend());
        // A parameter may have the name of a key.
        ui.push_id((&field.name, skipped), |ui| ui.horizontal(|ui| edit(ui, field, &mut value, label.id)));
        ui.end_row();
        match value {
            Some(value) => values.insert(field.name.clone(), value),
            None => values.remove(&field.name),
        };
    }
}

fn type_of(value: &Json) -> &'static str {
    match value {
        Json::Bool(_) => "boolean",
        Json::Number(_) => "number",
        Json::String(_) => "string",
        _ => "other",
    }
}

/// A whole number is kept as one, which is how it comes from the game.
fn number(value: f64) -> Json {
    if value.fract() == 0.0 && value.abs() < 2f64.powi(53) { (value as i64).into() } else { value.into() }
}

fn blank(field: &Field, kind: &str) -> Json {
    match kind {
        "boolean" => false.into(),
        "string" => field.choices.first().cloned().unwrap_or_default().into(),
        _ => number(1f64.max(field.min.unwrap_or(f64::MIN)).min(field.max.unwrap_or(f64::MAX))),
    }
}

fn edit(ui: &mut Ui, field: &Field, value: &mut Option<Json>, label: egui::Id) {
    let is_plain_text = field.types == ["string"] && field.choices.is_empty();
    let is_cleared_by_emptying = is_plain_text && field.initial.is_none() && field.default.is_none();
    let shown = value.clone().or(field.default.clone()).or(is_cleared_by_emptying.then(|| "".into()));
    let Some(mut shown) = shown else {
        if ui.button("Set").labelled_by(label).clicked() {
            *value = Some(field.initial.clone().unwrap_or_else(|| blank(field, &field.types[0])));
        }
        return;
    };
    let (before, own_type) = (shown.clone(), type_of(&shown));
    let kind = field.types.iter().find(|kind| *kind == own_type || *kind == "integer" && own_type == "number");
    let width = if field.types.len() > 1 || kind.is_none() { WIDTH / 2.0 } else { WIDTH };
    match &mut shown {
        Json::Bool(flag) => _ = ui.checkbox(flag, "").labelled_by(label),
        Json::String(text) if field.choices.is_empty() => {
            ui.add_sized([width, ui.spacing().interact_size.y], TextEdit::singleline(text)).labelled_by(label);
        }
        Json::String(text) => {
            let choices = ComboBox::from_id_salt("choice").width(width).selected_text(&*text).show_ui(ui, |ui| {
                field.choices.iter().for_each(|choice| _ = ui.selectable_value(text, choice.clone(), choice));
            });
            choices.response.labelled_by(label);
        }
        Json::Number(old) => {
            let (mut new, is_whole) = (old.as_f64().unwrap_or_default(), kind.is_some_and(|kind| kind == "integer"));
            let speed = if is_whole { 0.1 } else { (new.abs() / 100.0).max(0.01) };
            let range = field.min.unwrap_or(f64::MIN)..=field.max.unwrap_or(f64::MAX);
            let drag = DragValue::new(&mut new).speed(speed).range(range).clamp_existing_to_range(false);
            let response = ui.add(drag.custom_formatter(|number, _| number.to_string())).labelled_by(label);
            if response.changed() && new.is_finite() {
                shown = number(if is_whole { new.round() } else { new });
            }
        }
        other => _ = ui.weak(if other.is_array() { "a list" } else { "an object" }),
    }
    if field.types.len() > 1 || kind.is_none() {
        let menu = ui.menu_button("as", |ui| {
            for other in &field.types {
                if ui.selectable_label(kind == Some(other), other).clicked() && kind != Some(other) {
                    shown = blank(field, other);
                }
            }
        });
        menu.response.on_hover_text("The type of the value");
    }
    if shown != before {
        *value = Some(shown).filter(|shown| !is_cleared_by_emptying || shown != "");
    }
    if value.is_some() && field.initial.is_none() && ui.small_button("×").on_hover_text("Leave it out").clicked() {
        *value = None;
    }
}
