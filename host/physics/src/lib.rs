//! Neap's bodies, joints, queries and hit areas.

pub mod areas;
