//! The fonts that stand behind every text of a game.

use super::{AssetId, Assets};

impl Assets {
    /// The fonts to try, in order, for characters that a text's own fonts lack.
    pub fn fallback_fonts(&self) -> &[AssetId] {
        &self.fallback_fonts
    }

    /// Replaces them, and holds a count on each. It counts among the [`changes`](Self::changes), since any text may
    /// now have another size.
    pub fn set_fallback_fonts(&mut self, fonts: Vec<AssetId>) {
        if fonts != self.fallback_fonts {
            fonts.iter().for_each(|&font| self.retain(font));
            std::mem::replace(&mut self.fallback_fonts, fonts).into_iter().for_each(|font| self.release(font));
            self.changes += 1;
        }
    }
}
