//! Between the scene's double precision and rapier's single, by names that do not depend on the dimension.

use glam::{DVec2, DVec3, Vec2, Vec3};

pub(crate) trait Single {
    type Narrow;
    fn single(self) -> Self::Narrow;
}

pub(crate) trait Double {
    type Wide;
    fn double(self) -> Self::Wide;
}

macro_rules! precisions {
    ($($wide:ty, $narrow:ty: $single:expr, $double:expr;)*) => {
        $(impl Single for $wide {
            type Narrow = $narrow;

            #[inline(always)]
            fn single(self) -> $narrow {
                $single(self)
            }
        }

        impl Double for $narrow {
            type Wide = $wide;

            #[inline(always)]
            fn double(self) -> $wide {
                $double(self)
            }
        })*
    };
}

precisions! {
    f64, f32: |value| value as f32, f64::from;
    DVec2, Vec2: |value: DVec2| value.as_vec2(), DVec2::from;
    DVec3, Vec3: |value: DVec3| value.as_vec3(), DVec3::from;
}
