//! A column for each of the latest frames, and the line of the scripts' memory across them.

use std::collections::{HashMap, VecDeque};

use egui::{Align2, Color32, FontId, Mesh, Rect, Sense, Shape, Ui, WidgetInfo, WidgetType, pos2, remap, vec2};
use serde::Deserialize;

use crate::table::bytes;

/// How many fit across.
pub const FRAMES: usize = 240;
/// In points.
const HEIGHT: f32 = 96.0;
const MEMORY: Color32 = Color32::from_gray(225);

/// From the bottom of a column up, with their stages. The first has all that no other names.
const BANDS: [(&str, Color32, &[&str]); 5] = [
    ("update", Color32::from_rgb(86, 156, 214), &[]),
    ("physics", Color32::from_rgb(110, 190, 130), &["physics"]),
    ("draw", Color32::from_rgb(230, 180, 90), &["draw"]),
    ("render", Color32::from_rgb(200, 120, 200), &["render"]),
    ("present", Color32::from_gray(70), &["present"]),
];

/// One of the answer to `profiler.frames`.
#[derive(Deserialize)]
pub struct Frame {
    pub frame: u64,
    lua_bytes: f64,
    allocated: f64,
    nodes: u64,
    voices: u64,
    pub draw_calls: Option<u64>,
    /// Milliseconds, by the stage's name.
    stages: HashMap<String, f32>,
}

impl Frame {
    fn bands(&self) -> [f32; BANDS.len()] {
        let mut bands = [0.0; BANDS.len()];
        for (stage, milliseconds) in &self.stages {
            bands[BANDS.iter().position(|band| band.2.contains(&stage.as_str())).unwrap_or(0)] += milliseconds;
        }
        bands
    }

    /// Its milliseconds but for presenting, which is mostly waiting.
    fn work(&self) -> f32 {
        self.bands()[..BANDS.len() - 1].iter().sum()
    }

    pub fn show_counts(&self, ui: &mut Ui) {
        let draw_calls = self.draw_calls.map_or("not drawn".into(), |calls| format!("draw calls {calls}"));
        let memory = format!("Lua {} (+{})", bytes(self.lua_bytes), bytes(self.allocated));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 14.0;
            for text in [draw_calls, format!("voices {}", self.voices), format!("nodes {}", self.nodes)] {
                ui.label(text);
            }
            ui.colored_label(MEMORY, memory).on_hover_text("In use with its garbage, and allocated in the frame");
        });
    }
}

/// Gives the number of the frame that was clicked.
pub fn show(ui: &mut Ui, frames: &VecDeque<Frame>, chosen: Option<u64>) -> Option<u64> {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Frame times"));
    let mut works: Vec<f32> = frames.iter().map(Frame::work).collect();
    works.sort_by(f32::total_cmp);
    let [median, slowest] = [works.get(works.len() / 2), works.last()].map(|work| work.copied().unwrap_or(0.0));
    // A frame at 60 Hz, halved or doubled until the usual ones fit with room above. A rare long one is cut off.
    let top = (slowest.min(median * 3.0).max(0.5) * 0.06).log2().ceil().exp2() / 0.06;

    let (painter, width) = (ui.painter_at(rect), rect.width() / FRAMES as f32);
    let left_of = |at: usize| rect.right() - (frames.len() - at) as f32 * width;
    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    let pointed = pointer.and_then(|pointer| (0..frames.len()).rev().find(|&at| left_of(at) <= pointer.x));
    let mut mesh = Mesh::default();
    mesh.add_colored_rect(rect, ui.visuals().extreme_bg_color);
    for (at, frame) in frames.iter().enumerate() {
        let (across, mut bottom) = (left_of(at)..=left_of(at) + width, rect.bottom());
        for (milliseconds, (_, color, _)) in frame.bands().into_iter().zip(BANDS) {
            let above = bottom - milliseconds / top * HEIGHT;
            mesh.add_colored_rect(Rect::from_x_y_ranges(across.clone(), above..=bottom), color);
            bottom = above;
        }
        if chosen == Some(frame.frame) || pointed == Some(at) {
            mesh.add_colored_rect(Rect::from_x_y_ranges(across, rect.y_range()), Color32::from_white_alpha(110));
        }
    }
    painter.add(mesh);
    let most_memory = frames.iter().map(|frame| frame.lua_bytes as f32).fold(1.0, f32::max);
    let height_of = |frame: &Frame| remap(frame.lua_bytes as f32, 0.0..=most_memory, rect.bottom()..=rect.top() + 16.0);
    let memory = frames.iter().enumerate().map(|(at, frame)| pos2(left_of(at) + width / 2.0, height_of(frame)));
    painter.add(Shape::line(memory.collect(), (1.0, MEMORY)));
    let (font, color) = (FontId::proportional(11.0), ui.visuals().strong_text_color());
    painter.text(rect.left_top() + vec2(3.0, 1.0), Align2::LEFT_TOP, format!("{top:.1} ms"), font, color);

    ui.horizontal_wrapped(|ui| {
        ui.label(format!("median {median:.2} ms, slowest {slowest:.2} ms"));
        BANDS.into_iter().for_each(|(name, color, _)| _ = ui.colored_label(color.lerp_to_gamma(MEMORY, 0.25), name));
    });
    let (frame, is_chosen) = (&frames[pointed?], response.clicked() || response.dragged());
    response.on_hover_text_at_pointer(format!("frame {}: {:.2} ms", frame.frame, frame.work()));
    is_chosen.then_some(frame.frame)
}
