//! Nodes' emitters, on the plane and in space.

use neap_core::particles::{Emitter, Realm, Settings, Site};
use neap_core::scene::Slot;
use neap_core::world::World;

use crate::Host;
use crate::declare::plain::Plain;
use crate::declare::{Native, Refusal, Reply};

fn no_emitter() -> Refusal {
    Refusal("the node has no particles".into())
}

/// Declares the natives for the emitters in one field of the world, and `all()` to list them.
macro_rules! emitter_natives {
    ($field:ident, $dimensions:literal) => {
        pub fn all() -> Vec<Native> {
            natives().into_iter().chain(fast_natives()).collect()
        }

        fn change<R>(
            host: &mut Host,
            node: Slot,
            change: impl FnOnce(&mut Emitter<$dimensions>, usize) -> R,
        ) -> Reply<R> {
            host.world.$field.change(node, change).ok_or_else(no_emitter)
        }

        natives!(
            /// Gives a node an idle emitter of the figure that the pen holds, or changes the one that it has.
            fn set(host: &mut Host, node: usize, settings: Plain<Settings>) -> Reply {
                let World { $field: particles, scene, assets, .. } = &mut host.world;
                let Some((node, figure)) = scene.slot(node).zip(host.pen.take()) else {
                    refuse!("there is no node or figure")
                };
                particles.set(node, settings.0, figure, scene, assets);
                Ok(())
            }
        );

        fast_natives!(
            /// Takes a node's emitter away.
            fn remove(host: &mut Host, node: Slot) -> Reply {
                host.world.$field.remove(node, &mut host.world.assets);
                Ok(())
            }

            /// How many particles are alive, whether more are being emitted, and whether the emitter is busy.
            fn status(host: &mut Host, node: Slot) -> Reply<(usize, bool, bool)> {
                let emitter = host.world.$field.emitter(node).ok_or_else(no_emitter)?;
                Ok((emitter.count(), emitter.is_emitting(), emitter.is_busy()))
            }

            /// Starts or stops the rate and the bursts.
            fn set_emitting(host: &mut Host, node: Slot, is_emitting: bool) -> Reply {
                change(host, node, |emitter, _| emitter.set_emitting(is_emitting))
            }

            /// Holds the emitter and its particles, or lets them go on.
            fn set_paused(host: &mut Host, node: Slot, is_paused: bool) -> Reply {
                change(host, node, |emitter, _| emitter.is_paused = is_paused)
            }

            /// Makes particles where the node is now.
            fn emit(host: &mut Host, node: Slot, count: usize) -> Reply {
                let place = Site::<$dimensions>::of(&host.world.scene, node);
                change(host, node, |emitter, room| emitter.emit(count, place, room))
            }

            /// Stops emitting, and drops every particle.
            fn clear(host: &mut Host, node: Slot) -> Reply {
                change(host, node, |emitter, _| emitter.clear())
            }

            /// Moves all particles on by the frame's time.
            fn advance(host: &mut Host, dt: f64) -> Reply {
                host.world.as_drawn(|world| world.$field.advance(dt, &world.scene));
                Ok(())
            }

            /// The next node whose particles ended in the last `advance`.
            fn next_finished(host: &mut Host) -> Reply<Option<Slot>> {
                Ok(host.world.$field.next_finished())
            }
        );
    };
}

pub mod flat {
    use super::*;

    emitter_natives!(particles, 2);
}

#[cfg(feature = "3d")]
pub mod in_space {
    use super::*;

    emitter_natives!(particles3d, 3);
}
