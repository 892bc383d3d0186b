//! The inspector: its requests and views with no window, and the overlay in a real one.

mod log;
#[cfg(target_os = "linux")]
pub mod overlay;
mod play;
pub mod rig;
#[cfg(target_os = "linux")]
mod window;
