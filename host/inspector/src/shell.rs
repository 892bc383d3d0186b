//! The tabs, and their place in the game's window.

use egui::{Color32, Context, Id, Panel, Pos2, Rect, Ui, UiBuilder};

use crate::{Link, View, or_show_error, play};

/// In points. A panel's edge can be dragged from a little outside it.
const EDGE: f32 = 5.0;

#[derive(Clone, Copy, PartialEq)]
enum Dock {
    Right,
    Left,
    Bottom,
    Full,
}

const DOCKS: [(Dock, &str); 4] =
    [(Dock::Right, "Right"), (Dock::Left, "Left"), (Dock::Bottom, "Bottom"), (Dock::Full, "Whole window")];

/// Views under their tabs, with the controls of time.
pub struct Inspector {
    views: Vec<Box<dyn View>>,
    chosen: usize,
    dock: Dock,
    /// Which of the game's engines the views have seen.
    engine: Option<u64>,
}

impl Inspector {
    /// The first view is shown first. There is at least one.
    pub fn new(views: Vec<Box<dyn View>>) -> Self {
        Self { views, chosen: 0, dock: Dock::Right, engine: None }
    }

    /// Fills `ui`.
    pub fn show(&mut self, ui: &mut Ui, game: &mut dyn Link) {
        ui.ctx().set_theme(egui::Theme::Dark);
        // egui's own are hard to read on its dark panels.
        ui.visuals_mut().weak_text_color = Some(Color32::from_gray(120));
        ui.visuals_mut().error_fg_color = Color32::from_rgb(255, 110, 100);
        ui.visuals_mut().widgets.noninteractive.fg_stroke.color = Color32::from_gray(165);
        let wanted = ui.data_mut(|data| data.remove_temp::<&'static str>(Id::new("wanted view")));
        let mut chosen = self.views.iter().position(|view| Some(view.title()) == wanted).unwrap_or(self.chosen);
        ui.horizontal_wrapped(|ui| {
            self.views.iter().enumerate().for_each(|(at, view)| _ = ui.selectable_value(&mut chosen, at, view.title()));
        });
        let state = ui.horizontal_wrapped(|ui| {
            let state = play::show(ui, game);
            if game_area(ui.ctx()).is_some() {
                ui.menu_button("Dock", |ui| {
                    DOCKS.into_iter().for_each(|(dock, name)| _ = ui.selectable_value(&mut self.dock, dock, name));
                });
            }
            state
        });
        let Some(state) = or_show_error(ui, state.inner) else { return };
        if self.engine.replace(state.engine).is_some_and(|seen| seen != state.engine) {
            self.views.iter_mut().for_each(|view| view.forget(game));
        }
        if chosen != self.chosen {
            self.hide(game);
            self.chosen = chosen;
        }
        ui.separator();
        let view = &mut self.views[chosen];
        ui.push_id(view.title(), |ui| view.show(ui, game));
    }

    /// Takes one side of `ui`, which is the game's window.
    pub fn show_docked(&mut self, ui: &mut Ui, game: &mut dyn Link) {
        let whole = ui.max_rect();
        let width = (whole.width() * 0.45).max(380.0).min(whole.width());
        let panel = match self.dock {
            Dock::Right => Panel::right("right").default_size(width).resizable(true),
            Dock::Left => Panel::left("left").default_size(width).resizable(true),
            Dock::Bottom => Panel::bottom("bottom").default_size(whole.height() / 2.0).resizable(true),
            Dock::Full => Panel::right("full").exact_size(whole.width()).resizable(false),
        };
        // The views are not the panel's children, since it would grow with whatever does not fit.
        let inside = panel.show(ui, |ui| ui.allocate_space(ui.available_size()).1).inner;
        let rest = ui.available_rect_before_wrap();
        ui.data_mut(|data| data.insert_temp(Id::new("game_area"), rest));
        let mut ui = ui.new_child(UiBuilder::new().id_salt("inspector").max_rect(inside));
        ui.set_clip_rect(inside.expand(2.0));
        self.show(&mut ui, game);
    }

    /// The game is now another process. `fresh` are new views of the same kinds, and the same tab stays up.
    pub fn start_over(&mut self, fresh: Vec<Box<dyn View>>) {
        for (view, fresh) in self.views.iter_mut().zip(fresh).filter(|(view, _)| !view.outlasts_run()) {
            *view = fresh;
        }
        self.engine = None;
    }

    /// It is no longer shown.
    pub fn hide(&mut self, game: &mut dyn Link) {
        self.views[self.chosen].hide(game);
    }
}

/// Has the next frame show the view with this title, if there is one.
pub fn turn_to(context: &Context, title: &'static str) {
    context.data_mut(|data| data.insert_temp(Id::new("wanted view"), title));
}

/// The part of the window where the game can be seen, unless it is in another process.
pub fn game_area(context: &Context) -> Option<Rect> {
    context.data(|data| data.get_temp(Id::new("game_area")))
}

/// Whether a point of the game's window is on the docked inspector.
pub fn covers(context: &Context, point: Pos2) -> bool {
    let (whole, inset) = (context.viewport_rect(), |edge: f32, limit: f32| if edge == limit { 0.0 } else { EDGE });
    game_area(context).is_some_and(|mut free| {
        free.min.x += inset(free.min.x, whole.min.x);
        free.max.x -= inset(free.max.x, whole.max.x);
        free.max.y -= inset(free.max.y, whole.max.y);
        whole.contains(point) && !free.contains(point)
    })
}
