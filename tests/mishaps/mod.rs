//! What a player's machine may do to a game, all of which it survives.

mod gpu;
mod output;
mod sizes;
mod user_folder;

use std::process::Command;

use crate::support::Game;

/// A still picture with one of each thing that the renderer keeps.
const GALLERY: &str = r##"
local spawn, ui = neap.scene.spawn, neap.ui
local map = neap.assets.target("map", 16, 16)
eye = spawn({ y = 1, z = 3, camera3d = {} })
spawn({ pitch = -1, light = { shadows = true } })
spawn({ x = 1, model = { shape = "box", image = "assets/red.png" } })
spawn({ x = 20, y = 20, camera = { target = map } })
spawn({ x = 20, y = 20, sprite = { image = "assets/red.png" }, text = { text = "Neap" } })
spawn({ x = 50, y = 50, shape = { kind = "circle", radius = 9 }, material = { shader = "grayscale" } })
spawn({ post_effect = { shader = "blur", uniforms = { radius = 1 } } })
neap.manager("Hud").draw = function() neap.draw.sprite(map, 80, 10) end
ui.panel("Menu").build = function() return ui.column({ anchor = "bottom_left", ui.button({ text = "Go" }) }) end
ui.open("Menu")
"##;

/// A game of 96 by 64 pixels that has `assets/red.png`. `screen` is more of its game.toml.
fn small_game(main: &str, screen: &str) -> Game {
    let game = Game::new(main).with("assets/red.png", "");
    game.write("game.toml", format!("title = 'Inspected'\n[window]\nwidth = 96\nheight = 64\n[screen]\n{screen}"));
    image::RgbaImage::from_pixel(16, 16, image::Rgba([255, 0, 0, 255])).save(game.path("assets/red.png")).unwrap();
    game
}

/// The same command, as `"$@"` of a shell's script.
fn in_shell(game: &Game, script: &str, command: &Command) -> Command {
    let mut shell = game.program("sh".as_ref(), &["-c", script, "sh"]);
    shell.arg(command.get_program()).args(command.get_args());
    shell
}
