//! The LuaLS types of the Rust types in natives' signatures.

use glam::DVec2;
use mlua::{BString, Function, LuaString, Table, Value};
use neap_core::assets::AssetId;
use neap_core::scene::Slot;

use super::Reply;

/// A type that is one Lua value.
pub trait LuaType {
    fn name() -> String;
}

macro_rules! lua_types {
    ($($name:literal: $($type:ty),+;)*) => {
        $($(impl LuaType for $type {
            fn name() -> String {
                $name.into()
            }
        })+)*
    };
}

lua_types! {
    "any": Value;
    "boolean": bool;
    "function": Function;
    "integer": u8, i32, u32, usize, Slot, AssetId;
    "number": f64;
    "string": String, BString, LuaString, &str, &[u8], std::borrow::Cow<'_, str>;
    "lightuserdata": mlua::LightUserData;
    "table": Table;
}

impl<T: LuaType> LuaType for Option<T> {
    fn name() -> String {
        format!("{}?", T::name())
    }
}

impl<T: LuaType> LuaType for Vec<T> {
    fn name() -> String {
        format!("{}[]", T::name())
    }
}

impl<T: LuaType> LuaType for mlua::Variadic<T> {
    fn name() -> String {
        format!("{} ...", T::name())
    }
}

/// A type that is any number of Lua values.
pub trait Returns {
    fn names() -> Vec<String>;
}

impl<T: LuaType> Returns for T {
    fn names() -> Vec<String> {
        vec![T::name()]
    }
}

impl<T: Returns> Returns for Reply<T> {
    fn names() -> Vec<String> {
        T::names()
    }
}

/// An expected failure: `nil, message`.
impl<T: LuaType> Returns for Result<T, String> {
    fn names() -> Vec<String> {
        vec![Option::<T>::name(), Option::<String>::name()]
    }
}

impl Returns for DVec2 {
    fn names() -> Vec<String> {
        <[f64; 2]>::names()
    }
}

impl<T: LuaType, const N: usize> Returns for [T; N] {
    fn names() -> Vec<String> {
        vec![T::name(); N]
    }
}

macro_rules! tuples {
    ($(($($item:ident)*))*) => {
        $(impl<$($item: Returns),*> Returns for ($($item,)*) {
            fn names() -> Vec<String> {
                <[Vec<String>]>::concat(&[$($item::names()),*])
            }
        })*
    };
}

tuples! { () (A B) (A B C) (A B C D) (A B C D E) (A B C D E F) (A B C D E F G) }
