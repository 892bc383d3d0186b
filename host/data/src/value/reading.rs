//! Building a [`Value`] from what serde reads, within the limits and with nothing lost.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Unexpected, Visitor};

use super::{Key, MAX_DEPTH, MAX_VALUES, Value};

/// A whole number as a double, unless that would round it.
pub(crate) fn exactly(whole: i128) -> Result<f64, String> {
    let number = whole as f64;
    if number as i128 == whole {
        return Ok(number);
    }
    Err(format!("{whole} has more digits than a Lua number holds; write it as a string"))
}

/// The reading of one value.
#[derive(Clone, Copy)]
pub(crate) struct Reading<'a> {
    /// How many values the whole has so far.
    count: &'a Cell<usize>,
    /// How many tables are around this one.
    depth: usize,
    allows_nil: bool,
}

impl<'a> Reading<'a> {
    pub fn whole<'de, D: Deserializer<'de>>(deserializer: D, allows_nil: bool) -> Result<Value, D::Error> {
        Reading { count: &Cell::new(0), depth: 0, allows_nil }.deserialize(deserializer)
    }

    fn inside<E: Error>(self) -> Result<Reading<'a>, E> {
        if self.depth == MAX_DEPTH {
            return Err(E::custom(format_args!("tables nest at most {MAX_DEPTH} deep")));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Reading<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        if self.count.replace(self.count.get() + 1) >= MAX_VALUES {
            return Err(D::Error::custom(format_args!("there are more than {MAX_VALUES} values")));
        }
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Reading<'_> {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a value (leave out what has none)")
    }

    fn visit_unit<E: Error>(self) -> Result<Value, E> {
        if self.allows_nil { Ok(Value::Nil) } else { Err(E::invalid_type(Unexpected::Unit, &self)) }
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Boolean(flag))
    }

    fn visit_i64<E: Error>(self, whole: i64) -> Result<Value, E> {
        exactly(whole.into()).map(Value::Number).map_err(E::custom)
    }

    fn visit_u64<E: Error>(self, whole: u64) -> Result<Value, E> {
        exactly(whole.into()).map(Value::Number).map_err(E::custom)
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Value, E> {
        Ok(Value::Text(bytes.into()))
    }

    /// This is how rmp-serde hands over an extension.
    fn visit_newtype_struct<D: Deserializer<'de>>(self, _: D) -> Result<Value, D::Error> {
        Err(D::Error::custom("it has an extension type, which no Lua value stands for"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let inside = self.inside()?;
        std::iter::from_fn(|| items.next_element_seed(inside).transpose()).collect::<Result<_, _>>().map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let (inside, mut map) = (self.inside()?, BTreeMap::new());
        while let Some(key) = entries.next_key_seed(inside)? {
            let key = match key {
                Value::Boolean(flag) => Key::Boolean(flag),
                Value::Number(number) if !number.is_nan() => Key::Number(number),
                Value::Text(bytes) => Key::Text(bytes),
                _ => return Err(A::Error::custom("a key must be a string, a number or a boolean")),
            };
            // Writing does not count keys, and all that was written must be read.
            self.count.set(self.count.get() - 1);
            if map.contains_key(&key) {
                return Err(A::Error::custom(format_args!("the key {key} is given twice")));
            }
            map.insert(key, entries.next_value_seed(inside)?);
        }
        Ok(Value::Map(map.into_iter().collect()))
    }
}
