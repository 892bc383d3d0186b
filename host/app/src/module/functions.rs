//! Rust closures as Lua functions.

use neap_data::value::Value;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::types::{Lazy, LuaType};
use crate::value;

/// Why a module's function refuses a call. The script gets its text as an error at its own file and line. `?` makes
/// one from any error, and `.into()` from text.
pub type FunctionError = Box<dyn std::error::Error>;

/// A closure that a [`Module`](crate::Module) can hold: `FnMut(A, B, …) -> Result<R, FunctionError>`, with `N`
/// parameters and at most eight. Each is a [`LuaType`] that serde can read, and `R` is a [`Returns`]. `Signature` is
/// inferred.
pub trait Function<Signature, const N: usize>: sealed::Function<Signature, N> {}

impl<Signature, F: sealed::Function<Signature, N>, const N: usize> Function<Signature, N> for F {}

/// What a module's function gives to Lua: `()` for nothing, a [`LuaType`] that serde can write, a tuple of two to
/// four of those for several results, or a `Result<T, String>` for an expected failure, which is `nil, message`.
pub trait Returns: sealed::Returns {}

impl<T: sealed::Returns> Returns for T {}

pub(super) mod sealed {
    use super::{Lazy, Value};

    pub trait Function<Signature, const N: usize>: 'static {
        /// Of the parameters, and of the results.
        fn types() -> ([Lazy; N], Vec<Lazy>);

        /// There is an argument for each name.
        fn call(&mut self, names: &[String], arguments: &[Value]) -> Result<Vec<Value>, String>;
    }

    pub trait Returns {
        fn types() -> Vec<Lazy>;

        fn give(self) -> Result<Vec<Value>, String>;
    }
}

fn give(result: &impl Serialize) -> Result<Value, String> {
    value::pack(result).map(|(_, value)| value).map_err(|why| format!("its result cannot go to Lua: {why}"))
}

impl<T: LuaType + Serialize> sealed::Returns for T {
    fn types() -> Vec<Lazy> {
        vec![T::lua_type]
    }

    fn give(self) -> Result<Vec<Value>, String> {
        Ok(vec![give(&self)?])
    }
}

impl<T: LuaType + Serialize> sealed::Returns for Result<T, String> {
    fn types() -> Vec<Lazy> {
        vec![Option::<T>::lua_type, Option::<String>::lua_type]
    }

    fn give(self) -> Result<Vec<Value>, String> {
        match self {
            Ok(result) => sealed::Returns::give(result),
            Err(message) => Ok(vec![Value::Nil, Value::from(&*message)]),
        }
    }
}

macro_rules! results {
    ($(($($item:ident $index:tt)*))*) => {
        $(impl<$($item: LuaType + Serialize),*> sealed::Returns for ($($item,)*) {
            fn types() -> Vec<Lazy> {
                vec![$($item::lua_type),*]
            }

            fn give(self) -> Result<Vec<Value>, String> {
                Ok(vec![$(give(&self.$index)?),*])
            }
        })*
    };
}

results! { () (A 0 B 1) (A 0 B 1 C 2) (A 0 B 1 C 2 D 3) }

macro_rules! closures {
    ($($count:literal ($($param:ident $index:tt)*))*) => {
        $(impl<Closure, R, $($param),*> sealed::Function<fn($($param),*) -> R, $count> for Closure
        where
            Closure: FnMut($($param),*) -> Result<R, FunctionError> + 'static,
            R: Returns,
            $($param: LuaType + DeserializeOwned,)*
        {
            fn types() -> ([Lazy; $count], Vec<Lazy>) {
                ([$($param::lua_type),*], R::types())
            }

            #[allow(unused_variables, reason = "a closure may have no parameters")]
            fn call(&mut self, names: &[String], arguments: &[Value]) -> Result<Vec<Value>, String> {
                let outcome =
                    self($(value::read(&arguments[$index]).map_err(|why| format!("'{}': {why}", names[$index]))?),*);
                outcome.map_err(|error| error.to_string())?.give()
            }
        })*
    };
}

closures! {
    0 () 1 (A 0) 2 (A 0 B 1) 3 (A 0 B 1 C 2) 4 (A 0 B 1 C 2 D 3) 5 (A 0 B 1 C 2 D 3 E 4)
    6 (A 0 B 1 C 2 D 3 E 4 F 5) 7 (A 0 B 1 C 2 D 3 E 4 F 5 G 6) 8 (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7)
}
