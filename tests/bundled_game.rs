//! The game at the root of the repository.

use crate::support::{Game, repository};

fn root() -> &'static str {
    repository().to_str().unwrap()
}

#[test]
fn its_specs_pass_and_its_scripts_check() {
    let output = Game::empty().neap(&["test", root()]).success();
    assert!(output.ends_with(" passed, 0 failed\n") && !output.ends_with("\n0 passed, 0 failed\n"), "{output}");
    Game::empty().neap(&["check", root()]).success();
}

#[test]
fn ten_seconds_of_attract_mode_end_on_a_screen_full_of_bullets() {
    let scratch = Game::empty();
    scratch.run(600, &[root(), "--seed", "1", "--screenshot", "shot.png", "--", "--attract"]).success();
    let shot = scratch.image("shot.png");
    assert_eq!(shot.dimensions(), (960, 720));
    // A bullet's core is about 30 white pixels, and the lower half has little else that is white.
    let white = shot.enumerate_pixels().filter(|(_, y, pixel)| *y > 360 && pixel.0 == [255; 4]).count();
    assert!(white > 1000, "{white}");
}

#[cfg(target_os = "linux")]
#[test]
fn it_plays_in_a_window() {
    use crate::display::Display;
    use crate::support::Running;

    /// On the line along the top of a banner, whose colour tells the screens apart.
    const BANNER: (i16, i16) = (40, 191);
    /// The ship's white core, at its start and in the bottom left corner.
    const START: (i16, i16) = (480, 610);
    const CORNER: (i16, i16) = (28, 692);

    let (display, scratch) = (Display::start(), Game::empty());
    let mut neap = Running::start(&mut display.command(&scratch, &["run", root(), "--seed", "1"]));
    let window = display.window("^Undertow$");
    display.wait_for_pixels(window, [BANNER], [0x5ff2ff]);

    display.xdotool(&format!("windowfocus --sync {window} key Return"));
    display.wait_for_pixels(window, [START], [0xffffff]);
    display.xdotool("keydown Left keydown Down");
    display.wait_for_pixels(window, [CORNER], [0xffffff]);
    display.xdotool("keyup Left keyup Down key Escape");
    display.wait_for_pixels(window, [BANNER], [0xffd75e]);
    display.xdotool("key q");
    display.wait_for_pixels(window, [BANNER], [0x5ff2ff]);
    display.xdotool("key q");
    neap.finish().success();
}
