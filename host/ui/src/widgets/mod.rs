//! The retained tree of widgets: boxes that taffy lays out, and that are painted into the world's overlay.
//!
//! A tree is laid out only when it has changed, and painted only when something that shows has. Scripts keep the
//! meaning of a widget; here each is a box, with a text or an image or children in it.

mod content;
mod layout;
mod paint;
mod place;
mod properties;
mod style;

use glam::DVec2;
use neap_core::screen::Screen;
use neap_core::visual::Text;
use taffy::{NodeId, TaffyTree};

pub use content::{Fit, Picture, Skin};
pub use layout::Surroundings;
pub use properties::Value;
pub use style::{Flow, Track};

use content::Content;
use properties::Looks;
use style::Shape;

/// The most widgets at a time, with the inner parts of those that have some.
pub const MAX_WIDGETS: usize = 200_000;
/// How many widgets may lie inside each other.
pub const MAX_DEPTH: usize = 64;

/// A widget's number. That of one which has gone is used again.
pub type WidgetId = usize;

/// Why the tree cannot do what it was asked to.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum WidgetError {
    /// The number is not in use.
    #[error("there is no such widget")]
    Unknown,
    /// See [`MAX_WIDGETS`].
    #[error("a game has at most {MAX_WIDGETS} widgets at a time; a list builds only the rows that show")]
    TooMany,
    /// See [`MAX_DEPTH`].
    #[error("widgets nest at most {MAX_DEPTH} deep")]
    TooDeep,
    /// The tree would have a loop.
    #[error("a widget cannot be put inside itself")]
    Loop,
    /// The name is of no property that takes such a value.
    #[error("a widget has no such property as '{0}'")]
    Property(String),
}

type Outcome<T = ()> = Result<T, WidgetError>;

struct Widget {
    node: NodeId,
    parent: Option<WidgetId>,
    children: Vec<WidgetId>,
    shape: Shape,
    looks: Looks,
    content: Option<Box<Content>>,
    skin: Option<Box<Skin>>,
    /// A stack as large as the screen.
    is_screen: bool,
    /// Whether taffy has yet to be given its shape.
    is_reshaped: bool,
    /// Of one without a parent: whether its tree has changed since it was laid out.
    is_unsettled: bool,
    /// Where the last layout put it in its parent, and how large.
    position: DVec2,
    size: DVec2,
    /// How far it could scroll then.
    most_scroll: DVec2,
}

/// All of a game's widgets.
pub struct Widgets {
    slots: Vec<Option<Widget>>,
    free: Vec<WidgetId>,
    taffy: TaffyTree<WidgetId>,
    reshaped: Vec<WidgetId>,
    /// The screens that are shown, bottom to top.
    shown: Vec<WidgetId>,
    /// The screen, and the count of changes to assets, on which the layouts rest.
    basis: Option<(Screen, u64)>,
    is_painted: bool,
    layouts: u64,
    hits: Vec<WidgetId>,
}

impl Default for Widgets {
    fn default() -> Self {
        let mut taffy = TaffyTree::new();
        // Painting rounds to the window's pixels instead.
        taffy.disable_rounding();
        let (slots, free, reshaped, shown, hits) = Default::default();
        Self { slots, free, taffy, reshaped, shown, basis: None, is_painted: true, layouts: 0, hits }
    }
}

impl Widgets {
    /// A widget that is known to exist, as those do that others link to.
    fn at(&self, id: WidgetId) -> &Widget {
        self.slots[id].as_ref().expect("links lead to widgets that exist")
    }

    fn get(&self, id: WidgetId) -> Outcome<&Widget> {
        self.slots.get(id).and_then(Option::as_ref).ok_or(WidgetError::Unknown)
    }

    fn get_mut(&mut self, id: WidgetId) -> Outcome<&mut Widget> {
        self.slots.get_mut(id).and_then(Option::as_mut).ok_or(WidgetError::Unknown)
    }

    /// A widget and those around it, from the inside out.
    fn ancestry(&self, id: WidgetId) -> impl Iterator<Item = WidgetId> {
        std::iter::successors(Some(id), |&id| self.at(id).parent)
    }

    /// How many widgets there are.
    pub fn count(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Makes an empty widget with no parent.
    pub fn create(&mut self, flow: Flow) -> Outcome<WidgetId> {
        if self.count() == MAX_WIDGETS {
            return Err(WidgetError::TooMany);
        }
        let id = self.free.last().copied().unwrap_or(self.slots.len());
        let node = self.taffy.new_leaf_with_context(Default::default(), id).map_err(|_| WidgetError::TooMany)?;
        if self.free.pop().is_none() {
            self.slots.push(None);
        }
        self.slots[id] = Some(Widget {
            node,
            parent: None,
            children: Vec::new(),
            shape: Shape { flow, ..Shape::default() },
            looks: Looks::default(),
            content: None,
            skin: None,
            is_screen: false,
            is_reshaped: false,
            is_unsettled: true,
            position: DVec2::ZERO,
            size: DVec2::ZERO,
            most_scroll: DVec2::ZERO,
        });
        self.reshape(id)?;
        Ok(id)
    }

    /// Puts a widget into a new stack that is as large as the screen, and gives that.
    pub fn create_screen(&mut self, child: WidgetId) -> Outcome<WidgetId> {
        let screen = self.create(Flow::Stack)?;
        self.get_mut(screen)?.is_screen = true;
        self.attach(screen, child, 0).inspect_err(|_| _ = self.destroy(screen))?;
        Ok(screen)
    }

    /// Paints no screen.
    pub fn hide_screens(&mut self) {
        self.shown.clear();
        self.is_painted = false;
    }

    /// Paints a screen above the others.
    pub fn show_screen(&mut self, screen: WidgetId) -> Outcome {
        self.get(screen)?;
        self.shown.push(screen);
        self.is_painted = false;
        Ok(())
    }

    fn height(&self, id: WidgetId) -> usize {
        1 + self.at(id).children.iter().map(|&child| self.height(child)).max().unwrap_or(0)
    }

    /// Moves `child` into `parent`, at `index` among the other children or else last.
    pub fn attach(&mut self, parent: WidgetId, child: WidgetId, index: usize) -> Outcome {
        let nodes = (self.get(parent)?.node, self.get(child)?.node);
        if self.at(child).is_screen || self.ancestry(parent).any(|around| around == child) {
            return Err(WidgetError::Loop);
        }
        if self.ancestry(parent).filter(|&around| !self.at(around).is_screen).count() + self.height(child) > MAX_DEPTH {
            return Err(WidgetError::TooDeep);
        }
        self.detach(child)?;
        let index = index.min(self.at(parent).children.len());
        self.get_mut(parent)?.children.insert(index, child);
        self.get_mut(child)?.parent = Some(parent);
        _ = self.taffy.insert_child_at_index(nodes.0, index, nodes.1);
        self.reshape(child)
    }

    /// Takes a widget out of its parent, if it has one.
    pub fn detach(&mut self, id: WidgetId) -> Outcome {
        let Some(parent) = self.get_mut(id)?.parent.take() else { return Ok(()) };
        let Widget { node, children, .. } = self.get_mut(parent)?;
        // Lists are cleared from one of their ends.
        let index =
            if children.first() == Some(&id) { Some(0) } else { children.iter().rposition(|&child| child == id) };
        let (node, index) = (*node, index.ok_or(WidgetError::Unknown)?);
        children.remove(index);
        _ = self.taffy.remove_child_at_index(node, index);
        self.unsettle(parent)?;
        self.reshape(id)
    }

    /// Removes a widget and all that is in it.
    pub fn destroy(&mut self, id: WidgetId) -> Outcome {
        self.detach(id)?;
        self.shown.retain(|&screen| screen != id);
        self.is_painted = false;
        let mut ending = vec![id];
        while let Some(id) = ending.pop() {
            let widget = self.slots[id].take().ok_or(WidgetError::Unknown)?;
            _ = self.taffy.remove(widget.node);
            ending.extend(widget.children);
            self.free.push(id);
        }
        Ok(())
    }

    /// Notes that a widget's size may have changed, and with it that of all around it.
    fn unsettle(&mut self, mut id: WidgetId) -> Outcome {
        self.is_painted = false;
        loop {
            let widget = self.get_mut(id)?;
            widget.is_unsettled = true;
            let (node, parent) = (widget.node, widget.parent);
            _ = self.taffy.mark_dirty(node);
            let Some(parent) = parent else { return Ok(()) };
            id = parent;
        }
    }

    fn reshape(&mut self, id: WidgetId) -> Outcome {
        if !std::mem::replace(&mut self.get_mut(id)?.is_reshaped, true) {
            self.reshaped.push(id);
        }
        self.unsettle(id)
    }

    /// Gives a widget a text to show. A change of its colour alone takes no layout.
    pub fn set_text(&mut self, id: WidgetId, text: Text, wraps: bool) -> Outcome {
        self.is_painted = false;
        if let Some(Content::Text { text: old, wraps: wrapped }) = self.get_mut(id)?.content.as_deref_mut() {
            old.color = text.color;
            if *old == text && *wrapped == wraps {
                return Ok(());
            }
        }
        self.get_mut(id)?.content = Some(Box::new(Content::Text { text, wraps }));
        self.unsettle(id)
    }

    /// Gives a widget an image to show, or takes it away. One of the same size takes no layout.
    pub fn set_image(&mut self, id: WidgetId, image: Option<(Picture, Fit)>) -> Outcome {
        self.is_painted = false;
        let new = image.map(|(picture, fit)| Box::new(Content::Image { picture, fit }));
        let widget = self.get_mut(id)?;
        let old = std::mem::replace(&mut widget.content, new);
        let size = |content: &Option<Box<Content>>| content.as_deref().and_then(Content::image_size);
        if size(&old) == size(&widget.content) { Ok(()) } else { self.reshape(id) }
    }

    /// Gives a widget an image for its background, or takes it away.
    pub fn set_skin(&mut self, id: WidgetId, skin: Option<Skin>) -> Outcome {
        self.is_painted = false;
        self.get_mut(id)?.skin = skin.map(Box::new);
        Ok(())
    }
}

#[cfg(test)]
mod tests;
