//! The views of a running game, which the overlay and `neap inspect` both show.
//!
//! A view knows the game only through a [`Link`], so it is the same in the game's window and in another process.

use serde_json::Value as Json;

/// The way to a running game.
pub trait Link {
    /// Asks the game something, between two frames. `request` is `"module.name"`: the function `name` of
    /// `std-lua/inspector/module.lua`, unless the host answers it. An error is text to show.
    fn ask(&mut self, request: &str, arguments: Json) -> Result<Json, String>;
}

/// One tab.
pub trait View {
    /// What its tab says.
    fn title(&self) -> &'static str;

    /// Asks for what it shows, and shows it.
    fn show(&mut self, ui: &mut egui::Ui, game: &mut dyn Link);

    /// It is no longer shown, so the game can stop gathering for it.
    fn hide(&mut self, _game: &mut dyn Link) {}
}
