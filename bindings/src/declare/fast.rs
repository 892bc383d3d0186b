//! Calling natives through the FFI, which keeps a hot loop compiled and makes no garbage.
//!
//! Every argument is a double, but for a string, which is a pointer with its length in `out`.
//! Results go to `out` as doubles. A boolean is 0 or 1, and nil is NaN. The call returns 0, or 1
//! if it refused.

use std::borrow::Cow;
use std::cell::Cell;
use std::slice;

use glam::DVec2;
use neap_core::assets::AssetId;
use neap_core::scene::Slot;

use super::{Refusal, Reply, Shared};
use crate::Host;

/// The cells of `Shared::out` that are still to be read or written.
pub type Cells<'a> = slice::Iter<'a, Cell<f64>>;

impl Shared {
    #[inline]
    pub fn run_fast<T: Results>(&self, body: impl FnOnce(&mut Host, &mut Cells) -> Reply<T>) -> i32 {
        match self.run(|host| body(host, &mut self.out.iter())) {
            Ok(results) => {
                results.write(&mut self.out.iter());
                0
            }
            Err(Refusal(message)) => {
                self.refusal.set(message);
                1
            }
        }
    }
}

/// A parameter of a fast native.
pub trait Argument: Sized {
    /// What crosses the FFI.
    type Raw;

    /// # Safety
    /// A pointer is to `length` bytes that stay as they are for the length of the call.
    unsafe fn from_raw(raw: Self::Raw, length: f64, host: &Host) -> Reply<Self>;
}

/// Reads the next argument.
///
/// # Safety
/// As for [`Argument::from_raw`], with the next of `lengths`.
#[inline]
pub unsafe fn read<T: Argument>(raw: T::Raw, lengths: &mut Cells, host: &Host) -> Reply<T> {
    // SAFETY: as the caller promises.
    unsafe { T::from_raw(raw, lengths.next().map_or(0.0, Cell::get), host) }
}

/// A value that crosses as one double.
pub trait Scalar: Sized {
    fn from_double(double: f64, host: &Host) -> Reply<Self>;
    fn to_double(self) -> f64;
}

macro_rules! scalars {
    ($($type:ty: |$double:ident, $host:pat_param| $from:expr, |$value:ident| $to:expr;)*) => {
        $(impl Scalar for $type {
            #[inline]
            fn from_double($double: f64, $host: &Host) -> Reply<Self> {
                $from
            }

            #[inline]
            fn to_double(self) -> f64 {
                let $value = self;
                $to
            }
        })*
    };
}

scalars! {
    f64: |double, _| Ok(double), |value| value;
    bool: |double, _| Ok(double != 0.0), |value| u8::from(value).into();
    i32: |double, _| Ok(double as i32), |value| value.into();
    u32: |double, _| Ok(double as u32), |value| value.into();
    usize: |double, _| Ok(double as usize), |value| value as f64;
    Slot: |double, host| host.world.scene.slot(double as usize).ok_or_else(|| Refusal("there is no such node".into())),
        |slot| slot.index() as f64;
    AssetId: |double, host| host.world.assets.id(double as u32).ok_or_else(|| Refusal("there is no such asset".into())),
        |asset| asset.index().into();
}

impl<T: Scalar> Scalar for Option<T> {
    #[inline]
    fn from_double(double: f64, host: &Host) -> Reply<Self> {
        (!double.is_nan()).then(|| T::from_double(double, host)).transpose()
    }

    #[inline]
    fn to_double(self) -> f64 {
        self.map_or(f64::NAN, T::to_double)
    }
}

impl<T: Scalar> Argument for T {
    type Raw = f64;

    #[inline]
    unsafe fn from_raw(raw: f64, _: f64, host: &Host) -> Reply<Self> {
        T::from_double(raw, host)
    }
}

/// Bytes that are not UTF-8 become replacement characters.
impl Argument for Cow<'_, str> {
    type Raw = *const u8;

    #[inline]
    unsafe fn from_raw(raw: *const u8, length: f64, _: &Host) -> Reply<Self> {
        // SAFETY: as the caller promises. A native's signature does not let the text outlive the call.
        Ok(String::from_utf8_lossy(unsafe { slice::from_raw_parts(raw, length as usize) }))
    }
}

impl Argument for &[u8] {
    type Raw = *const u8;

    #[inline]
    unsafe fn from_raw(raw: *const u8, length: f64, _: &Host) -> Reply<Self> {
        // SAFETY: as for text.
        Ok(unsafe { slice::from_raw_parts(raw, length as usize) })
    }
}

/// What a fast native returns.
pub trait Results {
    fn write(self, out: &mut Cells);
}

impl<T: Scalar> Results for T {
    #[inline]
    fn write(self, out: &mut Cells) {
        if let Some(cell) = out.next() {
            cell.set(self.to_double());
        }
    }
}

impl<T: Scalar, const N: usize> Results for [T; N] {
    #[inline]
    fn write(self, out: &mut Cells) {
        self.into_iter().for_each(|item| item.write(out));
    }
}

impl Results for DVec2 {
    #[inline]
    fn write(self, out: &mut Cells) {
        self.to_array().write(out);
    }
}

macro_rules! tuples {
    ($(($($item:ident)*))*) => {
        $(impl<$($item: Results),*> Results for ($($item,)*) {
            #[inline]
            #[allow(non_snake_case, unused_variables)]
            fn write(self, out: &mut Cells) {
                let ($($item,)*) = self;
                $($item.write(out);)*
            }
        })*
    };
}

tuples! { () (A B) (A B C) (A B C D) (A B C D E) (A B C D E F) (A B C D E F G) }
