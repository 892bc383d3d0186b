//! A real window, on a private X server.

use crate::display::Display;
use crate::support::{Game, Running};

const SETTINGS: &str = "title = 'Probe'\n[window]\nwidth = 320\nheight = 200\n[screen]\nbackground = '#0000ff'";

/// Prints what it is told, and a line `ready` once it has drawn.
const PROBE: &str = r##"
local input, window = neap.input, neap.window
local Game = neap.manager("Game", { color = "#ff0000" })
print("start", window.width, window.height, window.dpi_scale)
function Game:init()
  self:on("focus", function(focused) print("focus", focused, window.focused) end)
  self:on("resize", function() print("resize", window.width, window.height) end)
  self:on("quit_requested", function(request)
    print("quit_requested")
    if neap.args[1] == "refuse" then request:cancel() end
  end)
end
function Game:update()
  if neap.time.frame == 3 then print("ready") end
  for _, control in ipairs({ "key:a", "key:left_shift", "mouse:right" }) do
    if input.pressed(control) then print("pressed", control, input.mouse_position()) end
    if input.released(control) then print("released", control) end
  end
  if input.text() ~= "" then print("text", input.text()) end
  if input.pressed("mouse:wheel_down") then print("wheel", input.mouse_wheel()) end
  if input.pressed("key:f7") then window.title = "Renamed" end
  if input.pressed("key:f2") then self.color = "#00ff00" end
end
function Game:draw() neap.draw.rect(0, 0, 160, 200, { color = self.color }) end
function Game:destroyed() print("destroyed") end
"##;

/// The fields drop in this order, so the game ends before its display.
struct Playing {
    neap: Running,
    window: u32,
    display: Display,
    game: Game,
}

fn play(scale: &str, options: &[&str]) -> Playing {
    let (display, game) = (Display::start(), Game::new(PROBE).with("game.toml", SETTINGS));
    let mut command = display.command(&game, &[&["run"], options].concat());
    let mut neap = Running::start(command.env("WINIT_X11_SCALE_FACTOR", scale));
    neap.wait_for("ready");
    let window = display.window("^Probe$");
    display.xdotool(&format!("windowfocus --sync {window}"));
    Playing { neap, window, display, game }
}

impl Playing {
    /// Runs xdotool, with `WINDOW` for the game's, and gives the game's next line that starts with `prefix`.
    #[track_caller]
    fn answer(&mut self, words: &str, prefix: &str) -> String {
        self.display.xdotool(&words.replace("WINDOW", &self.window.to_string()));
        self.neap.wait_for(prefix)
    }
}

#[test]
fn the_keyboard_and_mouse_reach_the_game() {
    let mut playing = play("1", &[]);
    assert_eq!(playing.answer("mousemove --window WINDOW 30 40 click 3", "pressed"), "pressed\tmouse:right\t30\t40");
    assert_eq!(playing.answer("click 5", "wheel"), "wheel\t0\t-1");
    assert_eq!(playing.answer("keydown Shift_L", "pressed"), "pressed\tkey:left_shift\t30\t40");
    assert_eq!(playing.answer("key a", "pressed"), "pressed\tkey:a\t30\t40");
    assert_eq!(playing.neap.wait_for("text"), "text\tA");

    // Shift is still held, and its release will go to another window.
    let root = playing.display.root();
    assert_eq!(playing.answer(&format!("windowfocus {root}"), "focus"), "focus\tfalse\tfalse");
    playing.neap.wait_for("released\tkey:left_shift");
    assert_eq!(playing.answer("keyup Shift_L windowfocus WINDOW", "focus"), "focus\ttrue\ttrue");

    playing.display.xdotool("key F7");
    assert_eq!(playing.display.window("^Renamed$"), playing.window);
    playing.display.close(playing.window);
    assert!(playing.neap.finish().success().ends_with("quit_requested\ndestroyed\n"));
}

#[test]
fn a_resized_window_letterboxes_its_picture_and_its_pointer() {
    let mut playing = play("1", &["--screenshot", "shot.png"]);
    playing.display.wait_for_pixels(playing.window, [(80, 100), (240, 100)], [0xff0000, 0x0000ff]);
    assert_eq!(playing.answer("windowsize WINDOW 840 400", "resize"), "resize\t840\t400");
    assert_eq!(playing.answer("mousemove --window WINDOW 160 80 click 3", "pressed"), "pressed\tmouse:right\t30\t40");
    playing.display.wait_for_pixels(playing.window, [(50, 200), (400, 200), (440, 200)], [0, 0xff0000, 0x0000ff]);

    playing.neap.signal("INT");
    assert!(playing.neap.finish().success().ends_with("destroyed\n"));
    assert_eq!(playing.game.image("shot.png").dimensions(), (840, 400));
}

#[test]
fn a_dense_display_gives_more_pixels_and_the_same_screen_space() {
    let mut playing = play("2", &[]);
    assert_eq!(playing.answer("mousemove --window WINDOW 60 80 click 3", "pressed"), "pressed\tmouse:right\t30\t40");
    playing.display.wait_for_pixels(playing.window, [(310, 390), (330, 390)], [0xff0000, 0x0000ff]);
    playing.neap.signal("TERM");
    let output = playing.neap.finish().success();
    assert!(output.starts_with("start\t320\t200\t2\n") && output.ends_with("destroyed\n"), "{output}");
}

#[test]
fn a_still_picture_follows_a_change_and_comes_back_after_being_hidden() {
    let mut playing = play("1", &[]);
    playing.display.xdotool("key F2");
    playing.display.wait_for_pixels(playing.window, [(80, 100)], [0x00ff00]);
    playing.display.xdotool(&format!("windowunmap --sync {0} windowmap --sync {0}", playing.window));
    playing.display.wait_for_pixels(playing.window, [(80, 100)], [0x00ff00]);
    assert!(!playing.neap.has_ended());
}

#[test]
fn a_window_that_is_destroyed_ends_the_game_properly() {
    let mut playing = play("1", &[]);
    assert_eq!(playing.answer("windowclose WINDOW", "destroyed"), "destroyed");
    playing.neap.finish().success();
}

#[test]
fn an_error_is_shown_over_the_game_and_its_ui_and_f5_restarts_it_in_the_same_window() {
    let mut playing = play("1", &[]);
    playing.answer("windowsize WINDOW 640 400", "resize");
    let additions = "function Game:reloaded() print('reloaded') end
        neap.ui.panel('Cover').build = function() return neap.ui.stack({ background = '#ff0000' }) end
        neap.ui.open('Cover')";
    playing.game.write("scripts/main.lua", PROBE.replace("self.color = \"#00ff00\"", "error('green')") + additions);
    playing.neap.wait_for("reloaded");
    playing.display.xdotool("key F2");
    playing.display.wait_for_pixels(playing.window, [(3, 396)], [0x20131d]);
    assert_eq!(playing.answer("key F5", "start"), "start\t640\t400\t1");
    playing.display.wait_for_pixels(playing.window, [(3, 396)], [0xff0000]);
    assert_eq!(playing.answer("key F5", "destroyed"), "destroyed");
    assert_eq!(playing.neap.wait_for("ready"), "ready");
}

#[test]
fn a_strip_tells_of_a_function_that_keeps_its_old_body() {
    let mut playing = play("1", &[]);
    let napping = |seconds: u32| {
        let nap = format!("local function nap() print('napping') neap.task.wait({seconds}) end");
        format!("{PROBE}{nap}\nneap.timer.after_frames(1, function() neap.task.run(nap) end)")
    };
    playing.game.write("scripts/main.lua", napping(1000));
    playing.neap.wait_for("napping");
    playing.game.write("scripts/main.lua", napping(2000));
    playing.display.wait_for_pixels(playing.window, [(3, 3), (3, 197)], [0xff0000, 0x20131d]);
}

#[test]
fn the_game_may_refuse_to_close() {
    let mut playing = play("1", &["--", "refuse"]);
    for _ in 0..2 {
        playing.display.close(playing.window);
        playing.neap.wait_for("quit_requested");
    }
    assert_eq!(playing.answer("key a", "text"), "text\ta");
}

#[test]
fn the_icon_and_the_wish_to_be_fullscreen_reach_the_window_manager() {
    let display = Display::start();
    let game = Game::new("neap.window.fullscreen = true");
    let game = game.with("game.toml", "title = 'Probe'\nwindow.icon = 'icon.png'");
    image::RgbaImage::from_pixel(512, 2, image::Rgba([1, 2, 3, 255])).save(game.path("icon.png")).unwrap();
    display.listen_to_requests();
    let _neap = Running::start(&mut display.command(&game, &["run"]));
    let window = display.wait_for_state_request("_NET_WM_STATE_FULLSCREEN");
    assert_eq!(display.property(window, "_NET_WM_ICON")[..3], [256, 1, 0xff01_0203]);
}

#[test]
fn a_counted_run_ends_by_itself_and_a_fault_in_it_exits_1() {
    let display = Display::start();
    let game = Game::new("neap.timer.after_frames(5, function() error('fifth') end)").with("game.toml", SETTINGS);
    Running::start(&mut display.command(&game, &["run", "--frames", "4"])).finish().success();
    Running::start(&mut display.command(&game, &["run", "--frames", "5"])).finish().failure(1, "main.lua:1: fifth");
}

#[test]
fn having_no_display_says_what_to_do() {
    let outcome = Game::new("print('ran')").neap(&["run"]).failure(1, "no display").failure(1, "add --headless");
    assert!(outcome.stdout.is_empty() && !outcome.stderr.contains(".rs:"), "{outcome:?}");
}

#[test]
fn the_pause_screen_covers_the_bars_of_a_letterbox_too() {
    let display = Display::start();
    let settings = format!("{SETTINGS}\nwidth = 320\nheight = 20");
    let game = Game::new("neap.timer.after_frames(1, function() error('halt') end)").with("game.toml", settings);
    let mut neap = Running::start_merged(&mut display.command(&game, &["run"]));
    neap.wait_for("  The game is paused");
    display.wait_for_pixels(display.window("Probe"), [(2, 2), (2, 197)], [0x11131d; 2]);
}
