//! Serde values on their way to and from Lua.

mod reading;

use neap_data::config::read_message_pack;
use neap_data::value::Value;
pub(crate) use reading::{nothing, read};
use serde::Serialize;

use crate::Error;

/// Well below what Lua's stack holds.
const MAX_ARGUMENTS: usize = 200;

/// A value as MessagePack, and as Lua will have it. Reading it back applies the limits, and refuses what Lua would round.
pub(crate) type Packed = (Vec<u8>, Value);

pub(crate) fn pack(value: &impl Serialize) -> Result<Packed, String> {
    let mut bytes = Vec::new();
    let mut writer = rmp_serde::Serializer::new(&mut bytes).with_struct_map().with_human_readable();
    value.serialize(&mut writer).map_err(|error| error.to_string())?;
    let value =
        read_message_pack(&bytes).map_err(|why| why.trim_start_matches("not valid MessagePack: ").to_owned())?;
    Ok((bytes, value))
}

pub(crate) fn pack_all(arguments: impl Arguments) -> Result<Vec<Packed>, Error> {
    let packed = arguments.pack();
    if packed.len() > MAX_ARGUMENTS {
        return Err(Error::Value(format!("there are at most {MAX_ARGUMENTS} arguments, not {}", packed.len())));
    }
    let blame =
        |(index, packed): (usize, Result<_, _>)| packed.map_err(|why| Error::Value(format!("argument {index}: {why}")));
    packed.into_iter().enumerate().map(blame).collect()
}

/// The arguments of a call or an event: `()`, a tuple of up to eight serde values such as `(item,)` or `("hat", 2)`,
/// or a slice with one for each argument.
pub trait Arguments: sealed::Arguments {}

impl<T: sealed::Arguments> Arguments for T {}

mod sealed {
    pub trait Arguments {
        fn pack(self) -> Vec<Result<super::Packed, String>>;
    }
}

impl<T: Serialize> sealed::Arguments for &[T] {
    fn pack(self) -> Vec<Result<Packed, String>> {
        self.iter().map(pack).collect()
    }
}

macro_rules! tuples {
    ($(($($item:ident $index:tt)*))*) => {
        $(impl<$($item: Serialize),*> sealed::Arguments for ($($item,)*) {
            fn pack(self) -> Vec<Result<Packed, String>> {
                vec![$(pack(&self.$index)),*]
            }
        })*
    };
}

tuples! {
    () (A 0) (A 0 B 1) (A 0 B 1 C 2) (A 0 B 1 C 2 D 3) (A 0 B 1 C 2 D 3 E 4) (A 0 B 1 C 2 D 3 E 4 F 5)
    (A 0 B 1 C 2 D 3 E 4 F 5 G 6) (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7)
}
