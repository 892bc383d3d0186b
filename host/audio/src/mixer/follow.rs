//! Keeping up with the world: nodes that move, and files that are saved.

use neap_core::log::Level;
use neap_core::scene::Scene;
use neap_core::world::World;

use super::{Mixer, VoiceId};
use crate::Emitter;
use crate::space::Audience;

impl Mixer {
    /// Makes a sound positional.
    pub fn place(&mut self, id: VoiceId, emitter: Emitter) {
        if let Some(index) = self.index_of(id) {
            self.playing[index].emitter = Some(emitter);
        }
    }

    /// Leaves a sound where its node is now.
    pub fn detach(&mut self, id: VoiceId, scene: &Scene) {
        if let Some(emitter) = self.index_of(id).and_then(|index| self.playing[index].emitter.as_mut()) {
            emitter.detach(scene);
        }
    }

    /// Reads where sounds and the listener are, and takes up reloaded files. Call it before [`Self::advance`].
    pub fn follow(&mut self, world: &mut World) {
        if std::mem::replace(&mut self.asset_changes, world.assets.changes()) != self.asset_changes {
            self.reload(world);
        }
        let mut audience = None;
        for playing in &mut self.playing {
            playing.piece.assets().for_each(|asset| world.assets.touch(asset));
            let Some(emitter) = &mut playing.emitter else { continue };
            let gather = || Audience::new(&world.scene, &world.screen, self.listener);
            playing.heard = audience.get_or_insert_with(gather).hear(emitter);
        }
    }

    /// Loops and music go on in the new file, at the same time into it. Other sounds finish in the old one.
    fn reload(&mut self, world: &mut World) {
        for index in 0..self.playing.len() {
            let playing = &mut self.playing[index];
            let (id, piece, is_looping) = (playing.id, playing.piece, playing.options.settings.is_looping);
            let version = piece.version(&world.assets);
            if std::mem::replace(&mut playing.version, version) == version || !(is_looping || piece.is_music) {
                continue;
            }
            match piece.load(&mut world.assets, is_looping) {
                Ok(track) => self.replace(id, track, None),
                Err(error) => world.log.write(Level::Error, format_args!("{error}\nThe old version plays on.")),
            }
        }
    }
}
