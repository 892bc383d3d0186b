//! What Rust types are in Lua. The text of a type is for the editor, and `std-lua/core/check.lua` compiles it too.

use std::collections::{BTreeMap, HashMap};

use super::names;

/// A Rust type that a [`Module`](crate::Module)'s functions can take or give. Serde converts it, and this tells
/// the argument checks and the editor what to expect.
///
/// ```
/// use neap::{Field, LuaType, Type};
///
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Score {
///     name: String,
///     points: u32,
/// }
///
/// impl LuaType for Score {
///     fn lua_type() -> Type {
///         let fields = [Field::of::<String>("name", "The player's."), Field::of::<u32>("points", "")];
///         Type::record("Score", "A line of the leaderboard.", fields)
///     }
/// }
/// ```
pub trait LuaType {
    /// What it is in Lua. A type that is converted as another one gives that one's.
    fn lua_type() -> Type;
}

/// A type in Lua, as [`LuaType`] gives it.
#[derive(Debug, Clone)]
pub struct Type(Kind);

/// A field of a [record](Type::record).
#[derive(Debug, Clone)]
pub struct Field {
    name: String,
    doc: String,
    lua_type: Lazy,
}

/// Asked for late, so that a record can hold itself.
pub(super) type Lazy = fn() -> Type;

#[derive(Debug, Clone)]
enum Kind {
    Plain(&'static str),
    Words(Vec<String>),
    Optional(Lazy),
    List(Lazy),
    Array(Lazy, usize),
    Map(Lazy, Lazy),
    Record { name: String, doc: String, fields: Vec<Field> },
}

/// A record with its fields' types spelled out.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Class {
    pub doc: String,
    /// The name, type and description of each.
    pub fields: Vec<[String; 3]>,
}

/// By name.
pub(super) type Classes = BTreeMap<String, Class>;

impl Field {
    /// A field that holds a `T`. It may be left out if that is an `Option`.
    pub fn of<T: LuaType + ?Sized>(name: impl Into<String>, doc: impl Into<String>) -> Self {
        Self { name: name.into(), doc: doc.into(), lua_type: T::lua_type }
    }
}

impl Type {
    /// Any plain data, which serde alone checks.
    pub fn any() -> Self {
        Self(Kind::Plain("any"))
    }

    /// One of these strings, as an enum without data is.
    pub fn words(words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self(Kind::Words(words.into_iter().map(Into::into).collect()))
    }

    /// A table that has these fields and no others, as a struct is. Its name begins with a capital letter, and the
    /// editor knows it as `module.Name`.
    pub fn record(name: impl Into<String>, doc: impl Into<String>, fields: impl IntoIterator<Item = Field>) -> Self {
        Self(Kind::Record { name: name.into(), doc: doc.into(), fields: fields.into_iter().collect() })
    }

    /// The type as an annotation in `module` spells it. The records that it names join `classes`.
    pub(super) fn spell(&self, module: &str, classes: &mut Classes) -> Result<String, String> {
        let mut inner = |lazy: &Lazy| lazy().spell(module, classes);
        let bracketed = |text: String| if text.ends_with(['"', '?']) { format!("({text})") } else { text };
        Ok(match &self.0 {
            Kind::Plain(name) => (*name).into(),
            Kind::Words(words) => {
                names::check_words(words)?;
                words.iter().map(|word| format!("\"{word}\"")).collect::<Vec<_>>().join("|")
            }
            Kind::Optional(item) => match inner(item)? {
                optional if optional.ends_with('?') => optional,
                required => bracketed(required) + "?",
            },
            Kind::List(item) => bracketed(inner(item)?) + "[]",
            Kind::Array(_, 0) => "table".into(),
            Kind::Array(item, length) => format!("[{}]", vec![inner(item)?; *length].join(", ")),
            Kind::Map(key, item) => format!("table<{}, {}>", inner(key)?, inner(item)?),
            Kind::Record { name, doc, fields } => {
                names::check_record(name, fields.iter().map(|field| &*field.name))?;
                let name = format!("{module}.{name}");
                // It is known by its fields' names while their types are spelled, which may lead back to it.
                let bare = fields.iter().map(|field| [field.name.clone(), String::new(), field.doc.clone()]);
                let mut class = Class { doc: doc.clone(), fields: bare.collect() };
                if let Some(known) = classes.get(&name) {
                    let is_same = known.fields.iter().map(|[name, ..]| name).eq(fields.iter().map(|field| &field.name));
                    return if is_same { Ok(name) } else { Err(format!("two different records are called {name}")) };
                }
                classes.insert(name.clone(), class.clone());
                for ([_, text, _], field) in class.fields.iter_mut().zip(fields) {
                    *text = (field.lua_type)().spell(module, classes)?;
                }
                classes.insert(name.clone(), class);
                name
            }
        })
    }
}

macro_rules! lua_types {
    ($([$($generics:tt)*] $type:ty => $kind:expr;)*) => {
        $(impl<$($generics)*> LuaType for $type {
            fn lua_type() -> Type {
                Type($kind)
            }
        })*
    };
    ($($name:literal: $($type:ty),+;)*) => {
        lua_types! { $($([] $type => Kind::Plain($name);)+)* }
    };
}

lua_types! {
    "any": serde_json::Value;
    "boolean": bool;
    "integer": i8, i16, i32, i64, isize, u8, u16, u32, u64, usize;
    "number": f32, f64;
    "string": char, str, String;
}

lua_types! {
    [T: LuaType + ?Sized] &T => T::lua_type().0;
    [T: LuaType + ?Sized] Box<T> => T::lua_type().0;
    [T: LuaType] Option<T> => Kind::Optional(T::lua_type);
    [T: LuaType] Vec<T> => Kind::List(T::lua_type);
    [T: LuaType] [T] => Kind::List(T::lua_type);
    [T: LuaType, const N: usize] [T; N] => Kind::Array(T::lua_type, N);
    [K: LuaType, T: LuaType] BTreeMap<K, T> => Kind::Map(K::lua_type, T::lua_type);
    [K: LuaType, T: LuaType, S] HashMap<K, T, S> => Kind::Map(K::lua_type, T::lua_type);
}
