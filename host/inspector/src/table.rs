//! Rows under headings. Only the rows in sight are asked for, so there may be any number.

use egui::{
    Align, Color32, Label, Layout, Rect, Response, RichText, ScrollArea, Sense, TextStyle, Ui, UiBuilder, vec2,
};

/// In points.
const ROW_HEIGHT: f32 = 18.0;
const GAP: f32 = 4.0;
const SCROLL_BAR: f32 = 8.0;

pub enum Width {
    /// So many points, aligned to the right.
    Number(f32),
    /// A share, by this weight, of what the numbers leave.
    Text(f32),
    /// The same, for a path, which loses folders from its start until it fits.
    Path(f32),
}

/// Its heading, what that means, and its width.
pub struct Column(pub &'static str, pub &'static str, pub Width);

pub struct Row<const N: usize> {
    pub cells: [String; N],
    pub color: Option<Color32>,
    /// How much of its width is filled in behind it, from 0 to 1.
    pub share: f64,
    pub is_chosen: bool,
}

impl<const N: usize> Row<N> {
    pub fn new(cells: [String; N], share: f64) -> Self {
        Self { cells, color: None, share, is_chosen: false }
    }
}

fn line(ui: &mut Ui) -> (Rect, Response) {
    ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click())
}

fn show_cells<const N: usize>(ui: &mut Ui, line: Rect, columns: &[Column; N], mut show: impl FnMut(&mut Ui, usize)) {
    let (taken, weights) = columns.iter().fold((SCROLL_BAR, 0.0), |(taken, weights), column| match column.2 {
        Width::Number(points) => (taken + points, weights),
        Width::Text(weight) | Width::Path(weight) => (taken, weights + weight),
    });
    let mut left = line.left();
    for (index, column) in columns.iter().enumerate() {
        let (width, layout) = match column.2 {
            Width::Number(points) => (points, Layout::right_to_left(Align::Center)),
            Width::Text(weight) | Width::Path(weight) => {
                ((line.width() - taken).max(0.0) * weight / weights, Layout::left_to_right(Align::Center))
            }
        };
        let cell = Rect::from_x_y_ranges(left + GAP..=left + (width - GAP).max(GAP), line.y_range());
        show(&mut ui.new_child(UiBuilder::new().max_rect(cell).layout(layout)), index);
        left += width;
    }
}

/// Marks the column that the rows are sorted by, and whether downward. Gives the one that was clicked.
pub fn show_headings<const N: usize>(
    ui: &mut Ui,
    columns: &[Column; N],
    sorted: Option<(usize, bool)>,
) -> Option<usize> {
    let (rect, mut clicked) = (line(ui).0, None);
    show_cells(ui, rect, columns, |ui, index| {
        let Column(heading, meaning, _) = columns[index];
        let arrow = sorted.filter(|&(by, _)| by == index).map_or("", |(_, is_down)| if is_down { " ⏷" } else { " ⏶" });
        let sense = if sorted.is_some() { Sense::click() } else { Sense::hover() };
        let label = Label::new(RichText::new(format!("{heading}{arrow}")).strong()).selectable(false).sense(sense);
        if ui.add(label.extend()).on_hover_text(meaning).clicked() {
            clicked = Some(index);
        }
    });
    clicked
}

fn show_cell(ui: &mut Ui, column: &Column, whole: &str, color: Option<Color32>) {
    let (font, color) = (TextStyle::Body.resolve(ui.style()), color.unwrap_or(ui.visuals().text_color()));
    let fits =
        |text: &str| ui.painter().layout_no_wrap(text.into(), font.clone(), color).size().x <= ui.available_width();
    let mut text = whole;
    while matches!(column.2, Width::Path(_))
        && !fits(text)
        && let Some((_, rest)) = text.split_once('/')
    {
        text = rest;
    }
    let label = Label::new(RichText::new(text).color(color)).selectable(false).truncate();
    let response = ui.add(label.show_tooltip_when_elided(text == whole));
    if text != whole {
        response.on_hover_text(whole);
    }
}

/// Fills the rest of `ui`, and gives the row that was clicked. A row that is not to be had yet stays empty.
pub fn show_rows<const N: usize>(
    ui: &mut Ui,
    columns: &[Column; N],
    count: usize,
    mut row: impl FnMut(usize) -> Option<Row<N>>,
) -> Option<usize> {
    let mut clicked = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().id_salt(columns[0].0).auto_shrink(false).show_rows(ui, ROW_HEIGHT, count, |ui, seen| {
            for index in seen {
                let (rect, response) = line(ui);
                let Some(Row { cells, color: ink, share, is_chosen }) = row(index) else { continue };
                let filled = rect.with_max_x(rect.left() + rect.width() * if is_chosen { 1.0 } else { share as f32 });
                let color = ui.visuals().selection.bg_fill.gamma_multiply(if is_chosen { 1.0 } else { 0.4 });
                ui.painter().rect_filled(filled.shrink2(vec2(0.0, 0.5)), 0.0, color);
                show_cells(ui, rect, columns, |ui, at| show_cell(ui, &columns[at], &cells[at], ink));
                clicked = clicked.or(response.clicked().then_some(index));
            }
        });
    });
    clicked
}

/// In the largest unit of which there is one.
pub fn bytes(count: f64) -> String {
    let units = [("GiB", 1 << 30), ("MiB", 1 << 20), ("KiB", 1 << 10)].map(|(name, size)| (name, f64::from(size)));
    match units.into_iter().find(|&(_, size)| count.abs() >= size) {
        Some((name, size)) => format!("{:.1} {name}", count / size),
        None => format!("{count:.0} B"),
    }
}
