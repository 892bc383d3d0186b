//! The inspector in the game's window. Nothing of egui exists until it is first opened.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{CursorIcon, Order, Pos2, ViewportId};
use neap_core::clipboard::Clipboard;
use neap_core::input::{Control, Event, TouchPhase};
use neap_core::visual::Rect;
use neap_inspector::Inspector;
use winit::event::WindowEvent;
use winit::keyboard::KeyCode;
use winit::window::Window;

use super::native::Guest;
use super::presenter::Presenter;
use crate::play::session::Session;

const KEY: KeyCode = KeyCode::F1;
/// Names a file that gets the overlay's widgets and their places, for tools that drive it.
pub(super) const WIDGETS_VARIABLE: &str = "NEAP_INSPECTOR_WIDGETS";

struct Gui {
    state: egui_winit::State,
    inspector: Inspector,
    widgets_file: Option<PathBuf>,
    /// How many frames it has shown.
    frames: u64,
}

impl Gui {
    fn new(window: &Window) -> Self {
        let context = egui::Context::default();
        let widgets_file = std::env::var_os(WIDGETS_VARIABLE).map(PathBuf::from);
        if widgets_file.is_some() {
            context.enable_accesskit();
        }
        let mut state = egui_winit::State::new(context, ViewportId::ROOT, window, None, None, None);
        // It has a clipboard of its own, and pastes only if that has something. `show` puts the system's text in.
        state.set_clipboard_text(" ".into());
        Self { state, inspector: Inspector::new(neap_inspector::views()), widgets_file, frames: 0 }
    }
}

/// A key, a button or a finger.
#[derive(PartialEq, Eq, Hash)]
enum Held {
    Control(Control),
    Finger(u64),
}

/// What goes down belongs to the overlay or to the game until it comes up, so neither sees half of a press.
pub(super) struct Overlay {
    window: Arc<Window>,
    clipboard: Arc<dyn Clipboard>,
    gui: Option<Gui>,
    is_open: bool,
    /// The last `CursorMoved`, which egui misses while it is closed.
    last_move: Option<WindowEvent>,
    taken: HashSet<Held>,
    /// The mouse's buttons and the fingers that the game has.
    given: HashSet<Held>,
    /// Whether the last click was on it.
    is_clicked: bool,
    guest: Guest,
}

impl Overlay {
    pub fn new(window: Arc<Window>, clipboard: Arc<dyn Clipboard>) -> Self {
        let (taken, given, guest) = Default::default();
        Self { window, clipboard, gui: None, is_open: false, last_move: None, taken, given, is_clicked: false, guest }
    }

    /// What it wants of the window, while it is open.
    pub fn guest(&self) -> Option<Guest> {
        self.is_open.then_some(self.guest)
    }

    /// Hears an event before the game does, and tells whether it was its own key.
    pub fn handle(&mut self, event: &WindowEvent, session: &mut Session) -> bool {
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic, .. } if event.physical_key == KEY => {
                if event.state.is_pressed() && !event.repeat && !is_synthetic {
                    self.toggle(session);
                }
                return true;
            }
            WindowEvent::CursorMoved { .. } => self.last_move = Some(event.clone()),
            _ => {}
        }
        let is_wanted = match event {
            WindowEvent::ModifiersChanged(_) | WindowEvent::Focused(_) => true,
            WindowEvent::KeyboardInput { event, .. } => self.has_keys() || self.is_open && !event.state.is_pressed(),
            WindowEvent::Ime(_) => self.has_keys(),
            _ => self.is_open,
        };
        if let Some(gui) = self.gui.as_mut().filter(|_| is_wanted) {
            let _ = gui.state.on_window_event(&self.window, event);
            if !self.is_open {
                gui.state.egui_input_mut().events.clear();
            }
        }
        false
    }

    fn toggle(&mut self, session: &mut Session) {
        (self.is_open, self.is_clicked) = (!self.is_open, false);
        let gui = self.gui.get_or_insert_with(|| Gui::new(&self.window));
        let context = gui.state.egui_ctx();
        // egui does not hear what comes up while it is closed.
        context.input_mut(|input| (input.pointer, input.keys_down) = Default::default());
        context.memory_mut(|memory| memory.stop_text_input());
        if self.is_open {
            gui.state.egui_input_mut().focused = true;
            self.last_move.iter().for_each(|event| _ = gui.state.on_window_event(&self.window, event));
        } else {
            gui.inspector.hide(session);
        }
    }

    /// Whether the game is to get `event`, which [`handle`](Self::handle) has heard as the window's.
    pub fn admits(&mut self, event: &Event) -> bool {
        match *event {
            Event::Press(control) if control.name().starts_with("mouse:") => {
                self.put_down(Held::Control(control), self.is_under_mouse())
            }
            Event::Press(control) if self.has_keys() && control.name() != "key:f5" => {
                self.taken.insert(Held::Control(control));
                false
            }
            Event::Press(control) => {
                self.taken.remove(&Held::Control(control));
                true
            }
            Event::Release(control) => self.lift(&Held::Control(control)),
            Event::Touch { finger, phase: TouchPhase::At(point) } => {
                self.put_down(Held::Finger(finger), self.covers(point))
            }
            Event::Touch { finger, .. } => self.lift(&Held::Finger(finger)),
            Event::Pointer { .. } => !self.given.is_empty() || !(self.is_under_mouse() || self.is_dragged()),
            Event::Wheel { .. } => !self.is_under_mouse(),
            Event::Text(_) | Event::Label { .. } => !self.has_keys(),
            Event::Composition { ref text, .. } => {
                text.is_empty() && self.guest.ime_caret.is_none() || !self.has_keys()
            }
            Event::Focus(false) => {
                self.taken.clear();
                self.given.clear();
                true
            }
            _ => true,
        }
    }

    fn put_down(&mut self, held: Held, is_on_overlay: bool) -> bool {
        if self.given.contains(&held) || self.taken.contains(&held) {
            return self.given.contains(&held);
        }
        self.is_clicked = is_on_overlay;
        if is_on_overlay { &mut self.taken } else { &mut self.given }.insert(held);
        !is_on_overlay
    }

    fn lift(&mut self, held: &Held) -> bool {
        self.given.remove(held);
        !self.taken.remove(held)
    }

    fn context(&self) -> Option<&egui::Context> {
        self.gui.as_ref().filter(|_| self.is_open).map(|gui| gui.state.egui_ctx())
    }

    /// While a field is being edited, or from a click on it for as long as the pointer is over it.
    fn has_keys(&self) -> bool {
        self.context().is_some_and(egui::Context::egui_wants_keyboard_input) || self.is_clicked && self.is_under_mouse()
    }

    fn is_dragged(&self) -> bool {
        self.context().is_some_and(egui::Context::egui_is_using_pointer)
    }

    fn is_under_mouse(&self) -> bool {
        matches!(self.last_move, Some(WindowEvent::CursorMoved { position, .. }) if self.covers(position.into()))
    }

    /// egui's own answer is about the last frame's pointer, and a click can come in the same frame as its move.
    fn covers(&self, [x, y]: [f64; 2]) -> bool {
        self.context().is_some_and(|context| {
            let point = Pos2::new(x as f32, y as f32) / context.pixels_per_point();
            let is_on_popup = context.layer_id_at(point).is_some_and(|layer| layer.order != Order::Background);
            is_on_popup || neap_inspector::covers(context, point)
        })
    }

    /// Asks the game what it shows, and hands that to `presenter`. Closed, it only tells of a pause or a time scale.
    pub fn show(&mut self, session: &mut Session, presenter: &mut Presenter) {
        let controls = &session.inspection.controls;
        let is_shown = self.is_open || controls.is_paused || controls.scale != 1.0;
        let Some(gui) = self.gui.as_mut().filter(|_| is_shown) else { return presenter.hide_egui() };
        let mut input = gui.state.take_egui_input(&self.window);
        for event in &mut input.events {
            if let egui::Event::Paste(text) = event {
                *text = self.clipboard.text().replace("\r\n", "\n");
            }
        }
        let context = gui.state.egui_ctx().clone();
        let output = context.run_ui(input, |ui| match self.is_open {
            true => gui.inspector.show_docked(ui, session),
            false => neap_inspector::show_reminder(ui, session),
        });
        gui.frames += 1;
        if let Some(path) = &gui.widgets_file {
            neap_inspector::widgets::save(path, gui.frames, &output);
        }
        // Not egui-winit, which would set the cursor and the input method behind the back of `NativeWindow`.
        let (wishes, scale) = (output.platform_output, output.pixels_per_point);
        for command in &wishes.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.clipboard.set_text(text);
            }
        }
        gui.state.set_allow_ime(wishes.ime.is_some());
        let ime_caret = wishes.ime.map(|ime| ime.cursor_rect * scale);
        let ime_caret =
            ime_caret.map(|at| Rect::from_array([at.left(), at.top(), at.width(), at.height()].map(f64::from)));
        self.guest = Guest { cursor: shape(wishes.cursor_icon), ime_caret };
        presenter.show_egui(context.tessellate(output.shapes, scale), output.textures_delta, scale);
    }
}

/// The nearest of [`CURSORS`](neap_core::window::CURSORS).
fn shape(icon: CursorIcon) -> &'static str {
    use CursorIcon::*;
    match icon {
        Text => "text",
        PointingHand => "pointer",
        Crosshair => "crosshair",
        Move => "move",
        Grab => "grab",
        Grabbing => "grabbing",
        ResizeHorizontal | ResizeColumn | ResizeEast | ResizeWest => "ew_resize",
        ResizeVertical | ResizeRow | ResizeNorth | ResizeSouth => "ns_resize",
        _ => "default",
    }
}
