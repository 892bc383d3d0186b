//! The overlay in a real window: who gets which input, and who has none.

use super::overlay::Overlay;
use crate::support::{Game, Running};

/// Prints what the player does, and ends at Q.
const LISTENER: &str = r##"
neap.scene.spawn({ shape = { kind = "rect", width = 4000, height = 4000, color = "#ff0000" } })
neap.manager("Listener").update = function()
  for _, control in ipairs({ "key:a", "key:b", "key:f1", "mouse:left" }) do
    if neap.input.pressed(control) then print("heard", control, "down") end
    if neap.input.released(control) then print("heard", control, "up") end
  end
  if neap.input.pressed("key:q") then neap.quit() end
end
neap.timer.after_frames(3, function() print("ready") end)
"##;
const RED: u32 = 0xff_0000;
const PANEL: u32 = 0x1b_1b1b;

fn listener() -> Game {
    Game::new(LISTENER).with("game.toml", "title = 'Inspected'\n[window]\nwidth = 600\nheight = 360")
}

fn heard(output: &str) -> Vec<String> {
    output.lines().filter_map(|line| line.strip_prefix("heard\t")).map(|line| line.replace('\t', " ")).collect()
}

#[test]
fn what_the_overlay_takes_reaches_neither_the_game_nor_its_recording() {
    let game = listener();
    let mut overlay = Overlay::start(&game, game.command(&["run", "--record", "run.replay"]), 1);
    overlay.neap.wait_for("ready");
    overlay.display.xdotool("keydown a key F1");
    overlay.click("Log");
    overlay.display.wait_for_pixels(overlay.window, [(20, 350), (500, 350)], [RED, PANEL]);
    overlay.click("Search");
    overlay.act("keyup a");
    overlay.type_text("bbq");
    overlay.act("key ctrl+a ctrl+x");
    overlay.act("key ctrl+v ctrl+v");
    overlay.find("bbqbbq");
    overlay.click_at([50.0, 300.0]);
    overlay.act("key b");
    overlay.keys("F1");
    overlay.display.wait_for_pixels(overlay.window, [(500, 350)], [RED]);
    overlay.keys("q");

    let expected = ["key:a down", "key:a up", "mouse:left down", "mouse:left up", "key:b down", "key:b up"];
    assert_eq!(heard(&overlay.neap.finish().success()), expected);
    assert_eq!(heard(&game.neap(&["run", "--headless", "--replay", "run.replay"]).success()), expected);
}

#[test]
fn it_outlasts_a_restart_and_a_paused_game_can_be_closed() {
    let game = listener();
    let mut overlay = Overlay::open(&game);
    overlay.click("Log");
    overlay.keys("F5");
    overlay.find("info  restarted");
    overlay.display.wait_for_pixels(overlay.window, [(20, 350), (500, 350)], [RED, PANEL]);
    overlay.click("Pause");
    overlay.keys("F1");
    overlay.find("Paused (F1)");
    overlay.display.close(overlay.window);
    overlay.neap.finish().success();
}

#[test]
fn a_node_is_picked_and_edited_on_a_dense_display_and_the_game_hears_nothing() {
    let game = listener();
    let mut overlay = Overlay::start(&game, game.command(&["run"]), 2);
    overlay.neap.wait_for("ready");
    overlay.keys("F1");
    overlay.click("Pick");
    overlay.click_at([100.0, 100.0]);
    overlay.find("Selected: shape");
    let [x, y] = overlay.find("x:").middle();
    overlay.drag([x, y], [x + 60.0, y]);
    overlay.find("30");
    overlay.click("Close node");
    overlay.enter("color:", "#0000ab");
    overlay.display.wait_for_pixels(overlay.window, [(200, 200)], [0xab]);
    overlay.click("Console");
    overlay.type_text("neap.quit()");
    overlay.keys("Return");
    assert_eq!(heard(&overlay.neap.finish().success()), [""; 0]);
}

#[test]
fn an_export_gets_the_key_and_has_no_overlay_or_debug_server() {
    let game = listener();
    game.write("game.toml", format!("id = 'game'\n{}", game.read("game.toml")));
    game.neap(&["export", "--out", "dist"]).success();
    let export = |arguments: &[&str]| game.program(&game.path("dist/game"), arguments);
    Running::start(&mut export(&["--debug", "0"])).finish().failure(2, "unexpected argument '--debug'");
    for command in [export(&[]), game.command(&["run", "--shipped"])] {
        let mut overlay = Overlay::start(&game, command, 1);
        overlay.neap.wait_for("ready");
        overlay.keys("F1");
        overlay.neap.wait_for("heard\tkey:f1\tup");
        overlay.keys("q");
        overlay.neap.finish().success();
        assert!(overlay.read().is_none());
    }
}
