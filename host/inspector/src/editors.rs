//! The widgets that show and change one value. `std-lua/inspector/objects/editors.lua` chooses among them.

use egui::text::{CCursor, CCursorRange};
use egui::{Button, ComboBox, CursorIcon, DragValue, Id, Key, Label, RichText, TextEdit, Ui};
use serde::Deserialize;
use serde_json::{Value as Json, json};

/// In characters.
const LONGEST_NUMBER: usize = 32;

/// A value, and how it is changed. An absent one is nil.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Editor {
    Fixed { text: String },
    Node { id: u64, text: String },
    Flag { value: Option<bool> },
    Number { value: f64, low: Option<f64>, high: Option<f64>, step: Option<f64>, is_whole: Option<bool> },
    Numbers { values: Vec<f64> },
    Color { rgba: [u8; 4] },
    Choice { value: Option<String>, words: Vec<String> },
    Text { value: Option<String> },
    Code { text: String },
}

/// What was done to an editor.
pub enum Edit {
    Value(Json),
    /// A Lua expression.
    Code(String),
    /// The link to a node was followed.
    Visit(u64),
}

impl Editor {
    /// `label` is the widget that names it.
    pub fn show(self, ui: &mut Ui, label: Id) -> Option<Edit> {
        let value = match self {
            Self::Fixed { text } => {
                ui.add(Label::new(text).truncate());
                return None;
            }
            Self::Node { id, text } => {
                let link = Button::new(RichText::new(text).color(ui.visuals().hyperlink_color)).frame(false);
                return ui.add(link).on_hover_cursor(CursorIcon::PointingHand).clicked().then_some(Edit::Visit(id));
            }
            Self::Code { text } => {
                let code = line(ui, label, if text == "nil" { String::new() } else { text }, "nil")?;
                return Some(if code.trim().is_empty() { Edit::Value(Json::Null) } else { Edit::Code(code) });
            }
            Self::Flag { value } => {
                let mut is_on = value.unwrap_or(false);
                let is_changed = ui.checkbox(&mut is_on, "").labelled_by(label).changed();
                is_changed.then(|| json!(is_on))?
            }
            Self::Number { value, low, high, step, is_whole } => {
                let range = [low.unwrap_or(f64::MIN), high.unwrap_or(f64::MAX)];
                json!(number(ui, label, value, range, step, is_whole == Some(true))?)
            }
            Self::Numbers { mut values } => {
                let mut is_changed = false;
                for value in &mut values {
                    if let Some(new) = number(ui, label, *value, [f64::MIN, f64::MAX], None, false) {
                        (*value, is_changed) = (new, true);
                    }
                }
                is_changed.then(|| json!(values))?
            }
            Self::Color { mut rgba } => {
                let is_changed = ui.color_edit_button_srgba_unmultiplied(&mut rgba).changed();
                let digits = rgba.iter().take(if rgba[3] == 255 { 3 } else { 4 }).map(|byte| format!("{byte:02x}"));
                let text = format!("#{}", digits.collect::<String>());
                json!(line(ui, label, text.clone(), "").or(is_changed.then_some(text))?)
            }
            Self::Choice { value, words } => {
                let menu = ComboBox::from_id_salt("choice").selected_text(value.as_deref().unwrap_or("nil"));
                let shown = menu.show_ui(ui, |ui| {
                    let is_clicked =
                        |word: &&String| ui.selectable_label(value.as_ref() == Some(*word), *word).clicked();
                    words.iter().filter(is_clicked).last().cloned()
                });
                shown.response.labelled_by(label);
                json!(shown.inner??)
            }
            Self::Text { value } => {
                let hint = if value.is_none() { "nil" } else { "" };
                json!(line(ui, label, value.unwrap_or_default(), hint)?)
            }
        };
        Some(Edit::Value(value))
    }
}

/// Gives the new value. While it is typed into, it does not follow the game, which would wipe out what was typed.
fn number(ui: &mut Ui, label: Id, now: f64, [low, high]: [f64; 2], step: Option<f64>, is_whole: bool) -> Option<f64> {
    let memo = ui.next_auto_id().with("while typing");
    let kept = ui.data_mut(|data| data.remove_temp::<f64>(memo));
    let (old, is_typing) = (kept.unwrap_or(now), kept.is_some());
    let mut value = old;
    let speed = step.unwrap_or((old.abs() / 100.0).max(if is_whole { 0.1 } else { 0.01 }));
    // Text that is entered unchanged must not round the value.
    let format = move |value: f64, _| match (value * 1e3).round() / 1e3 {
        _ if value != 0.0 && !(1e-3..1e15).contains(&value.abs()) && is_typing => format!("{value:e}"),
        _ if value != 0.0 && !(1e-3..1e15).contains(&value.abs()) => format!("{value:.2e}"),
        rounded => (if is_typing { value } else { rounded }).to_string(),
    };
    let drag = DragValue::new(&mut value).speed(speed).range(low..=high).clamp_existing_to_range(false);
    let response = ui.add(drag.custom_formatter(format).update_while_editing(false)).labelled_by(label);
    let value = if is_whole && value != old { value.round() } else { value };
    if ui.memory(|memory| memory.has_focus(response.id)) {
        ui.data_mut(|data| data.insert_temp(memo, value));
        if let Some(mut state) = TextEdit::load_state(ui.ctx(), response.id).filter(|_| !is_typing) {
            // egui has selected only as much as the rounded text had.
            state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(LONGEST_NUMBER))));
            state.store(ui.ctx(), response.id);
        }
    }
    (value != old && value.is_finite()).then_some(value)
}

/// Gives the text once it has been changed and left, but not by Escape.
fn line(ui: &mut Ui, label: Id, now: String, hint: &'static str) -> Option<String> {
    let id = ui.id().with("line");
    let draft = ui.data_mut(|data| data.remove_temp::<String>(id));
    let mut is_changed = draft.is_some();
    let mut text = draft.unwrap_or(now);
    let field = TextEdit::singleline(&mut text).id(id).hint_text(hint).desired_width(f32::INFINITY);
    let response = ui.add(field).labelled_by(label);
    is_changed |= response.changed();
    if response.lost_focus() {
        return (is_changed && !ui.input(|input| input.key_pressed(Key::Escape))).then_some(text);
    } else if is_changed && ui.memory(|memory| memory.has_focus(id)) {
        ui.data_mut(|data| data.insert_temp(id, text));
    }
    None
}
