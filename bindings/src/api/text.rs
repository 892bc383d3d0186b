//! Editing text: its graphemes and words, carets on the text that the pen holds, the clipboard and the input method.
//!
//! Places in a text are byte offsets from 0. Points are from the top left of its box.

use std::borrow::Cow;
use std::sync::Arc;

use glam::DVec2;
use mlua::BString;
use neap_core::draw::Figure;
use neap_core::input::Event;
use neap_core::text_map::TextMap;
use neap_core::visual::{MAX_FALLBACK_FONTS, MAX_TEXT_BYTES, Rect};
use neap_ui::editing::caret::{self, Caret};
use neap_ui::editing::units;

use crate::Host;
use crate::declare::{Refusal, Reply};

/// The map of the held text, and the size of its em.
fn held_map(host: &mut Host) -> Reply<(Arc<TextMap>, f64)> {
    let Some(Figure::Text(text)) = &host.pen else { refuse!("the pen holds no text") };
    Ok((host.painter.map_text(text, &mut host.world.assets).map_err(Refusal)?, text.size))
}

natives!(
    /// The text as a field can hold it. Bytes that are not UTF-8 become replacement characters.
    fn clean(_host: &mut Host, text: BString, is_multiline: bool) -> Reply<String> {
        Ok(units::clean(&String::from_utf8_lossy(&text), is_multiline))
    }

    /// The text on the clipboard, up to the length that any text can have.
    fn clipboard(host: &mut Host) -> Reply<String> {
        let mut text = host.world.vfs.door().clipboard().map(|clipboard| clipboard.text()).unwrap_or_default();
        text.truncate(text.floor_char_boundary(MAX_TEXT_BYTES));
        Ok(text)
    }

    /// Puts text on the clipboard.
    fn set_clipboard(host: &mut Host, text: BString) -> Reply {
        if let Some(clipboard) = host.world.vfs.door().clipboard() {
            clipboard.set_text(&String::from_utf8_lossy(&text));
        }
        Ok(())
    }

    /// The input method's unfinished text, and the place of its caret there.
    fn composition(host: &mut Host) -> Reply<(String, usize)> {
        Ok(host.world.window.composition.clone())
    }

    /// Has the input method report unfinished text in the next frame.
    fn compose(host: &mut Host, text: String) -> Reply {
        host.inbox.events.push(Event::Composition { caret: text.len(), text });
        Ok(())
    }

    /// Names the fonts that stand behind every text.
    fn set_fallback_fonts(host: &mut Host, fonts: Vec<u32>) -> Reply {
        if fonts.len() > MAX_FALLBACK_FONTS {
            refuse!("a game has at most {MAX_FALLBACK_FONTS} fallback fonts");
        }
        let assets = &mut host.world.assets;
        let fonts = fonts.into_iter().filter_map(|index| assets.id(index)).collect();
        assets.set_fallback_fonts(fonts);
        Ok(())
    }

    /// The left, top and width of each stretch that shows a part of the held text, between two heights.
    fn stretches(host: &mut Host, from: usize, to: usize, top: f64, bottom: f64) -> Reply<Vec<f64>> {
        let (map, em) = held_map(host)?;
        let found = caret::stretches(&map, from..to, (top / em) as f32..(bottom / em) as f32);
        Ok(found.into_iter().flatten().map(|length| f64::from(length) * em).collect())
    }
);

fast_natives!(
    /// How many graphemes begin before a place.
    fn count(_host: &mut Host, text: Cow<'_, str>, at: usize) -> Reply<usize> {
        Ok(units::count(&text, at))
    }

    /// The place after so many graphemes, or after as many of them as fit in `bytes`.
    fn skip(_host: &mut Host, text: Cow<'_, str>, count: usize, bytes: Option<usize>) -> Reply<usize> {
        Ok(units::skip(&text, count, bytes.unwrap_or(usize::MAX)))
    }

    /// The next end of a word, or the last start of one.
    fn word_edge(_host: &mut Host, text: Cow<'_, str>, at: usize, is_forward: bool) -> Reply<usize> {
        Ok(if is_forward { units::word_end(&text, at) } else { units::word_start(&text, at) })
    }

    /// The start and end of the word at a place.
    fn word_at(_host: &mut Host, text: Cow<'_, str>, at: usize) -> Reply<(usize, usize)> {
        let word = units::word_at(&text, at);
        Ok((word.start, word.end))
    }

    /// The x, top and height of a caret.
    fn caret(host: &mut Host, at: usize, trails: bool) -> Reply<(DVec2, f64)> {
        let (map, em) = held_map(host)?;
        Ok((Caret { at, trails }.point(&map).as_dvec2() * em, f64::from(map.line_height) * em))
    }

    /// The caret that is nearest to a point.
    fn nearest(host: &mut Host, x: f64, y: f64) -> Reply<(usize, bool)> {
        let (map, em) = held_map(host)?;
        let Caret { at, trails } = Caret::nearest(&map, (DVec2::new(x, y) / em).as_vec2());
        Ok((at, trails))
    }

    /// The caret one grapheme to the right or left of another.
    fn step(host: &mut Host, at: usize, trails: bool, is_rightward: bool) -> Reply<(usize, bool)> {
        let Caret { at, trails } = Caret { at, trails }.step(&held_map(host)?.0, is_rightward);
        Ok((at, trails))
    }

    /// The start and end of a caret's line, and whether it runs right to left.
    fn line(host: &mut Host, at: usize, trails: bool) -> Reply<(usize, usize, bool)> {
        let (map, _) = held_map(host)?;
        let line = Caret { at, trails }.line(&map);
        Ok((line.bytes.start, line.bytes.end, line.is_rtl))
    }

    /// Whether the input method has unfinished text.
    fn is_composing(host: &mut Host) -> Reply<bool> {
        Ok(!host.world.window.composition.0.is_empty())
    }

    /// Turns the input method on for a caret on the screen; or, if `x` is nil, off, dropping what it had.
    fn set_ime_caret(host: &mut Host, x: Option<f64>, top: f64, height: f64) -> Reply {
        let (screen, window) = (&host.world.screen, &mut host.world.window);
        let size = DVec2::new(1.0, height * screen.scale()).round();
        window.ime_caret = x.map(|x| Rect { origin: screen.to_window(DVec2::new(x, top)).round(), size });
        if x.is_none() {
            window.composition = Default::default();
        }
        Ok(())
    }
);
