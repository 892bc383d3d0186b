//! The Timeline view: going back to an earlier frame, and marking a moment for each save to replay to.

use egui::{
    Align2, Button, Color32, FontId, ProgressBar, Rect, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2,
};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::{Link, View, ask, or_show_error};

const BAR_HEIGHT: f32 = 34.0;
const PAST: Color32 = Color32::from_rgb(52, 84, 128);
const MARK: Color32 = Color32::from_rgb(255, 199, 89);
/// What the buttons that go back offer, in seconds.
const JUMPS: [f64; 3] = [1.0, 5.0, 30.0];

/// The answer to `timeline.state`.
#[derive(Deserialize)]
struct State {
    frame: u64,
    /// How many are recorded, and how long they took.
    frames: u64,
    seconds: f64,
    mark: Option<u64>,
    watches_attempt: bool,
    is_watching: bool,
    /// The frame that a rewind has reached, and its goal.
    progress: Option<[u64; 2]>,
    refusal: Option<String>,
    landmarks: Vec<Landmark>,
}

#[derive(Deserialize)]
struct Landmark {
    frame: u64,
    kind: Kind,
    text: String,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Note,
    Command,
    ByHand,
}

impl Kind {
    fn color(self) -> Color32 {
        match self {
            Kind::Note => Color32::from_rgb(120, 200, 130),
            Kind::Command => Color32::from_rgb(190, 160, 255),
            Kind::ByHand => Color32::from_rgb(255, 110, 100),
        }
    }
}

impl State {
    /// As minutes and seconds, at the run's average pace.
    fn time_of(&self, frame: u64) -> String {
        let seconds = (frame as f64 * self.seconds / self.frames.max(1) as f64).round() as u64;
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }

    fn frames_in(&self, seconds: f64) -> u64 {
        (seconds * self.frames as f64 / self.seconds).round() as u64
    }
}

/// A request of the module `timeline`.
type Action = (&'static str, Json);

/// The recorded frames of a watched run.
#[derive(Default)]
pub struct Timeline {
    /// The frame that the buttons act on. With none, they act on the present one.
    chosen: Option<u64>,
    /// Why the last request was refused.
    refusal: Option<String>,
}

impl View for Timeline {
    fn title(&self) -> &'static str {
        "Timeline"
    }

    fn show(&mut self, ui: &mut Ui, game: &mut dyn Link) {
        let Some(state) = or_show_error(ui, ask::<State>(game, "timeline.state", Json::Null)) else { return };
        self.chosen = self.chosen.filter(|&frame| frame <= state.frames);
        let mut action = None;
        status(ui, &state, &mut action);
        self.bar(ui, &state);
        self.going_back(ui, &state, &mut action);
        self.marking(ui, &state, &mut action);
        if let Some(why) = self.refusal.as_ref().or(state.refusal.as_ref()) {
            ui.colored_label(ui.visuals().error_fg_color, why);
        }
        ui.separator();
        self.landmarks(ui, &state);
        if let Some((request, arguments)) = action {
            self.refusal = game.ask(request, arguments).err();
        }
    }

    fn forget(&mut self, _game: &mut dyn Link) {
        self.refusal = None;
    }
}

fn status(ui: &mut Ui, state: &State, action: &mut Option<Action>) {
    ui.horizontal(|ui| {
        if let Some([reached, goal]) = state.progress {
            if ui.button("Cancel").clicked() {
                *action = Some(("timeline.cancel", json!({})));
            }
            let bar = ProgressBar::new(reached as f32 / goal.max(1) as f32);
            ui.add(bar.text(format!("Replaying frame {reached} of {goal}")));
            return;
        }
        ui.label(format!("Frame {} ({})", state.frame, state.time_of(state.frame)));
        if state.frame > state.frames {
            ui.weak("The recording is full, so later frames cannot be gone back to.");
        } else if state.is_watching {
            ui.weak("Watching what was recorded");
            if ui.button("Take over").on_hover_text("Drops the frames after this one").clicked() {
                *action = Some(("timeline.take_over", json!({})));
            }
        }
    });
}

impl Timeline {
    fn bar(&mut self, ui: &mut Ui, state: &State) {
        let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), BAR_HEIGHT), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, "Recorded frames"));
        let (span, last) = (area.x_range().shrink(2.0), state.frames.max(1) as f64);
        let x_of = |frame: u64| span.min + span.span() * (frame as f64 / last).min(1.0) as f32;
        let frame_at = |x: f32| (f64::from((x - span.min) / span.span()).clamp(0.0, 1.0) * last).round() as u64;
        if let Some(pointer) = response.interact_pointer_pos() {
            self.chosen = Some(frame_at(pointer.x).min(state.frames));
        }
        let (painter, visuals) = (ui.painter_at(area), ui.visuals());
        let line = |frame, top: f32, color| painter.vline(x_of(frame), top..=area.bottom(), (2.0, color));
        painter.rect_filled(area, 3.0, visuals.extreme_bg_color);
        painter.rect_filled(Rect::from_min_max(area.min, pos2(x_of(state.frame), area.bottom())), 3.0, PAST);
        for landmark in &state.landmarks {
            line(landmark.frame, area.center().y, landmark.kind.color());
        }
        let end = state.time_of(state.frames);
        painter.text(
            area.right_top() + vec2(-6.0, 2.0),
            Align2::RIGHT_TOP,
            end,
            FontId::proportional(11.0),
            Color32::LIGHT_GRAY,
        );
        for (frame, color) in [(self.chosen, visuals.strong_text_color()), (state.mark, MARK)] {
            frame.into_iter().for_each(|frame| _ = line(frame, area.top(), color));
        }
        if let Some(frame) = response.hover_pos().map(|pointer| frame_at(pointer.x)) {
            response.on_hover_text_at_pointer(format!("Frame {frame} ({})", state.time_of(frame)));
        }
    }

    fn going_back(&mut self, ui: &mut Ui, state: &State, action: &mut Option<Action>) {
        let go = |frame: u64, watches: bool| Some(("timeline.go", json!({ "frame": frame, "watches": watches })));
        ui.horizontal_wrapped(|ui| {
            let mut frame = self.frame(state);
            if ui.add(egui::DragValue::new(&mut frame).range(0..=state.frames).prefix("Frame ")).changed() {
                self.chosen = Some(frame);
            }
            let (play, watch) = ("Drops the later frames", "Keeps the later frames, and plays them");
            for (words, hint, watches) in [("Play from there", play, false), ("Watch from there", watch, true)] {
                if ui.add_enabled(self.chosen.is_some(), Button::new(words)).on_hover_text(hint).clicked() {
                    *action = go(frame, watches);
                }
            }
        });
        ui.horizontal_wrapped(|ui| {
            for seconds in JUMPS {
                if ui.button(format!("Back {seconds} s")).clicked() {
                    let frame = state.frame.saturating_sub(state.frames_in(seconds));
                    *action = go(frame.min(state.frames), state.is_watching);
                }
            }
        });
    }

    fn marking(&mut self, ui: &mut Ui, state: &State, action: &mut Option<Action>) {
        let mark =
            |frame: Option<u64>, watches: bool| Some(("timeline.mark", json!({ "frame": frame, "watches": watches })));
        let mut watches = state.watches_attempt;
        ui.horizontal_wrapped(|ui| {
            if ui.button("Mark now").clicked() {
                *action = mark(Some(state.frame.min(state.frames)), watches);
            }
            if ui.add_enabled(self.chosen.is_some(), Button::new("Mark there")).clicked() {
                *action = mark(self.chosen, watches);
            }
            if state.mark.is_none() {
                ui.weak("With a mark, each save replays to it.");
            } else if ui.button("Clear the mark").clicked() {
                *action = mark(None, watches);
            }
        });
        let Some(frame) = state.mark else { return };
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(MARK, format!("Each save replays to frame {frame}"));
            if ui.checkbox(&mut watches, "and the attempt plays on").changed() {
                *action = mark(Some(frame), watches);
            }
        });
    }

    fn landmarks(&mut self, ui: &mut Ui, state: &State) {
        let (height, count) = (ui.spacing().interact_size.y, state.landmarks.len());
        ScrollArea::vertical().id_salt("landmarks").auto_shrink(false).show_rows(ui, height, count, |ui, rows| {
            for landmark in state.landmarks.iter().rev().skip(rows.start).take(rows.len()) {
                ui.horizontal(|ui| {
                    if ui.selectable_label(self.chosen == Some(landmark.frame), landmark.frame.to_string()).clicked() {
                        self.chosen = Some(landmark.frame);
                    }
                    let line = landmark.text.replace('\n', " ");
                    let text = match landmark.kind {
                        Kind::Note => line,
                        Kind::Command => format!("> {line}"),
                        Kind::ByHand => format!("{line}; going back does not repeat that"),
                    };
                    ui.add(egui::Label::new(egui::RichText::new(text).color(landmark.kind.color())).truncate());
                });
            }
        });
    }

    fn frame(&self, state: &State) -> u64 {
        self.chosen.unwrap_or(state.frame.min(state.frames))
    }
}
