//! A private X server, and a player's hands on it.

use std::process::Command;
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt, EventMask, ImageFormat,
};
use x11rb::rust_connection::RustConnection;

use crate::support::{Game, PATIENCE, Running};

/// An Xvfb with no window manager, which ends when this is dropped.
pub struct Display {
    server: Running,
    name: String,
    connection: RustConnection,
}

impl Display {
    pub fn start() -> Self {
        // The server picks a free number, and prints it once it takes connections.
        let arguments = ["-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"];
        let mut server = Running::start(Command::new("Xvfb").args(arguments));
        let name = format!(":{}", server.wait_for(""));
        let (connection, _) = RustConnection::connect(Some(&name)).unwrap();
        Self { server, name, connection }
    }

    /// `neap ARGS` for `game`, on this display at one physical pixel to the logical one.
    pub fn command(&self, game: &Game, args: &[&str]) -> Command {
        let mut command = game.command(args);
        self.show(&mut command);
        command
    }

    /// Makes any program open its windows there.
    pub fn show<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("DISPLAY", &self.name).env("WINIT_X11_SCALE_FACTOR", "1")
    }

    /// Runs xdotool with these words, and gives what it printed.
    #[track_caller]
    pub fn xdotool(&self, words: &str) -> String {
        let mut command = Command::new("xdotool");
        Running::start(command.args(words.split(' ')).env("DISPLAY", &self.name)).finish().success().trim().into()
    }

    /// Gives the keyboard a layout, by a name like `fr`.
    pub fn set_layout(&self, layout: &str) {
        Running::start(Command::new("setxkbmap").arg(layout).env("DISPLAY", &self.name)).finish().success();
    }

    /// Waits for a window whose title matches the regular expression, and gives its id.
    #[track_caller]
    pub fn window(&self, title: &str) -> u32 {
        self.xdotool(&format!("search --sync --onlyvisible --name {title}")).parse().unwrap()
    }

    pub fn root(&self) -> u32 {
        self.connection.setup().roots[0].root
    }

    /// Waits until the window shows these colours, as `0xRRGGBB`, at these points.
    #[track_caller]
    pub fn wait_for_pixels<const N: usize>(&self, window: u32, points: [(i16, i16); N], colors: [u32; N]) {
        let pixel = |(x, y)| {
            let image = self.connection.get_image(ImageFormat::Z_PIXMAP, window, x, y, 1, 1, !0).unwrap();
            u32::from_ne_bytes(image.reply().unwrap().data.try_into().unwrap()) & 0xff_ffff
        };
        let started = Instant::now();
        while points.map(pixel) != colors {
            assert!(started.elapsed() < PATIENCE, "the window shows {:06x?}", points.map(pixel));
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// Does what a window manager does when the close button is clicked. xdotool can only ask a manager for that.
    pub fn close(&self, window: u32) {
        let data = [self.atom("WM_DELETE_WINDOW"), 0, 0, 0, 0];
        let message = ClientMessageEvent::new(32, window, self.atom("WM_PROTOCOLS"), data);
        self.connection.send_event(false, window, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    }

    /// From now on, hears the requests that programs send to the window manager.
    pub fn listen_to_requests(&self) {
        let listening = ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
        self.connection.change_window_attributes(self.root(), &listening).unwrap().check().unwrap();
    }

    /// Waits for a window to ask for the state of this name, and gives its id.
    pub fn wait_for_state_request(&self, state: &str) -> u32 {
        const ADD: u32 = 1;
        let (wanted, started) = ([ADD, self.atom(state)], Instant::now());
        loop {
            match self.connection.poll_for_event().unwrap() {
                Some(Event::ClientMessage(request)) if request.data.as_data32()[..2] == wanted => {
                    return request.window;
                }
                Some(_) => {}
                None => std::thread::sleep(Duration::from_millis(20)),
            }
            assert!(started.elapsed() < PATIENCE, "no window asked for {state}");
        }
    }

    /// A window's property that is a list of numbers.
    pub fn property(&self, window: u32, name: &str) -> Vec<u32> {
        let request = self.connection.get_property(false, window, self.atom(name), AtomEnum::ANY, 0, 1 << 20);
        request.unwrap().reply().unwrap().value32().unwrap().collect()
    }

    fn atom(&self, name: &str) -> u32 {
        self.connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        // Killed outright, the server would leave its socket behind.
        self.server.signal("TERM");
        self.server.finish();
    }
}
