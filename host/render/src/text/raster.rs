//! The pixels of one glyph.

use cosmic_text::{CacheKey, FontSystem, SwashCache, SwashContent, SwashImage};
use neap_core::assets::Image;
use zeno::{Cap, Command, Join, Mask, Placement, Point, Stroke, Transform};

/// In pixels from its origin. A glyph that reaches further comes from a damaged font.
const FURTHEST_INK: f32 = 4096.0;

fn points(command: &Command) -> impl Iterator<Item = Point> {
    let points = match *command {
        Command::MoveTo(to) | Command::LineTo(to) => Some([to; 3]),
        Command::QuadTo(control, to) => Some([control, to, to]),
        Command::CurveTo(first, second, to) => Some([first, second, to]),
        Command::Close => None,
    };
    points.into_iter().flatten()
}

/// The glyph, grown all round by `spread` pixels. A glyph in colour cannot be grown.
pub fn rasterize(
    rasterizer: &mut SwashCache,
    system: &mut FontSystem,
    key: CacheKey,
    spread: f32,
) -> Option<SwashImage> {
    let outline = rasterizer.get_outline_commands_uncached(system, key).unwrap_or_default();
    if outline.iter().flat_map(points).any(|point| point.length() > FURTHEST_INK) {
        return None;
    }
    let drawn = rasterizer.get_image_uncached(system, key);
    let drawn = drawn.filter(|drawn| drawn.placement.width > 0 && drawn.placement.height > 0)?;
    if spread == 0.0 {
        return Some(drawn);
    }
    (drawn.content == SwashContent::Mask).then(|| grown(drawn, &outline, key.x_bin.as_float(), spread))
}

/// `drawn` together with a stroke along its `outline`, which was moved right by `shift` pixels to draw it.
fn grown(drawn: SwashImage, outline: &[Command], shift: f32, spread: f32) -> SwashImage {
    let (margin, inner) = (spread.ceil() as u32 + 1, drawn.placement);
    let (left, top) = (inner.left - margin as i32, inner.top + margin as i32);
    let (width, height) = (inner.width + 2 * margin, inner.height + 2 * margin);
    let to_picture = Transform::new(1.0, 0.0, 0.0, -1.0, shift - left as f32, top as f32);
    // Fonts mark anchors with contours of one point, which a stroke would show as dots.
    let is_extended = |contour: &&[Command]| {
        let first = points(&contour[0]).next();
        contour.iter().flat_map(points).any(|point| Some(point) != first)
    };
    let contours = outline.chunk_by(|_, next| !matches!(next, Command::MoveTo(_)));
    let outline: Vec<Command> = contours.filter(is_extended).flatten().copied().collect();
    let mut stroke = Stroke::new(2.0 * spread);
    stroke.join(Join::Round).cap(Cap::Round);
    let (mut data, _) = Mask::new(&outline).style(stroke).transform(Some(to_picture)).size(width, height).render();
    let rows = data.chunks_mut(width as usize).skip(margin as usize).zip(drawn.data.chunks(inner.width as usize));
    for (row, filled) in rows {
        row[margin as usize..].iter_mut().zip(filled).for_each(|(alpha, &fill)| *alpha = alpha.saturating_add(fill));
    }
    SwashImage { placement: Placement { left, top, width, height }, data, ..drawn }
}

/// The glyph inside one clear pixel, which keeps its edges smooth when it is turned.
pub fn with_border(drawn: &SwashImage) -> Image {
    let (width, height) = (drawn.placement.width as usize, drawn.placement.height as usize);
    let mut pixels = vec![[0; 4]; (width + 2) * (height + 2)];
    let inside = pixels.chunks_mut(width + 2).skip(1).take(height).flat_map(|row| &mut row[1..=width]);
    match drawn.content {
        SwashContent::Mask => inside.zip(&drawn.data).for_each(|(pixel, &alpha)| *pixel = [255, 255, 255, alpha]),
        _ => inside.zip(drawn.data.as_chunks().0).for_each(|(pixel, &color)| *pixel = color),
    }
    Image { width: width as u32 + 2, height: height as u32 + 2, rgba: pixels.into_flattened() }
}
