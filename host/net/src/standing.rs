//! What a replayed game takes to be under way on the network, so that it can be begun when the game plays on.

use std::collections::BTreeMap;
use std::net::SocketAddr;

use neap_core::net::{Happening, Link, NetEvent};

use crate::{Command, Settings};

#[derive(Default)]
pub struct Standing {
    pub servers: BTreeMap<Link, (SocketAddr, Settings)>,
    /// The commands of connections that have neither opened nor failed.
    pub dials: BTreeMap<Link, Command>,
}

impl Standing {
    pub fn obey(&mut self, link: Link, command: Command) {
        match command {
            Command::Connect { .. } => _ = self.dials.insert(link, command),
            Command::Configure(new) => match (self.servers.get_mut(&link), self.dials.get_mut(&link)) {
                (Some((_, settings)), _) | (_, Some(Command::Connect { settings, .. })) => *settings = new,
                _ => {}
            },
            Command::Close(..) => _ = (self.servers.remove(&link), self.dials.remove(&link)),
            Command::Send { .. } => {}
        }
    }

    pub fn hear(&mut self, event: &NetEvent) {
        if matches!(event.what, Happening::Opened { .. } | Happening::Closed(..)) {
            self.dials.remove(&event.link);
        }
    }
}
