//! Rust data that Lua keeps for as long as it needs it, and cannot look into.

use mlua::{UserData, UserDataRef, UserDataRefMut};

use super::types::LuaType;

/// What a native hands out.
pub struct Kept<T>(pub T);

/// What a native takes back, to read it.
pub type Shown<T> = UserDataRef<Kept<T>>;

/// What a native takes back, to change it.
pub type Lent<T> = UserDataRefMut<Kept<T>>;

impl<T> UserData for Kept<T> {}

impl<T> LuaType for Kept<T> {
    fn name() -> String {
        "userdata".into()
    }
}

impl<T> LuaType for Shown<T> {
    fn name() -> String {
        Kept::<T>::name()
    }
}

impl<T> LuaType for Lent<T> {
    fn name() -> String {
        Kept::<T>::name()
    }
}
