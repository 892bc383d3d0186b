//! The sockets behind `neap.net`. A link is a whole number that std-lua chooses, or that an event gave it.

use std::net::{IpAddr, SocketAddr};

use mlua::{BString, LuaString};
use neap_core::net::{Cause, Happening, Link};
use neap_net::{Command, Lane, Settings};

use crate::Host;
use crate::declare::Reply;
use crate::declare::plain::Plain;

/// What happened, to which link, and the number, text and cause that go with it.
type Told = (Option<&'static str>, f64, Option<f64>, Option<BString>, Option<Plain<Cause>>);

fn port(number: u32) -> Reply<u16> {
    Ok(u16::try_from(number)?)
}

natives!(
    /// Opens a server on an IP address. Gives its port, or nil and why not.
    fn listen(
        host: &mut Host,
        link: f64,
        address: String,
        number: u32,
        settings: Plain<Settings>,
    ) -> Reply<Result<u32, String>> {
        let Ok(address) = address.parse::<IpAddr>() else {
            refuse!("neap.net.listen: 'options.host' must be an IP address of this machine, not {address:?}");
        };
        let (address, network) = (SocketAddr::new(address, port(number)?), &mut host.network);
        let mut bind = || {
            network.start().map_err(|error| format!("cannot listen on {address}: {error}"))?;
            network.listen(link as Link, address, settings.0.clone())
        };
        let outcome = host.world.vfs.door().listen(&mut bind);
        if let Ok(port) = outcome {
            network.pretend_to_listen(link as Link, SocketAddr::new(address.ip(), port), settings.0);
        }
        Ok(outcome.map(u32::from))
    }

    /// Begins to connect after `delay` seconds.
    fn connect(host: &mut Host, link: f64, name: String, number: u32, settings: Plain<Settings>, delay: f64) -> Reply {
        host.network.start()?;
        let command = Command::Connect { host: name, port: port(number)?, settings: settings.0, delay };
        host.network.command(link as Link, command);
        Ok(())
    }

    /// Changes the settings of a connection, or of a server and its connections.
    fn configure(host: &mut Host, link: f64, settings: Plain<Settings>) -> Reply {
        host.network.command(link as Link, Command::Configure(settings.0));
        Ok(())
    }

    /// Ends a connection, or a server and its connections.
    fn close(host: &mut Host, link: f64, cause: Plain<Cause>, reason: LuaString) -> Reply {
        host.network.command(link as Link, Command::Close(cause.0, reason.to_string_lossy()));
        Ok(())
    }

    /// Takes the frame's next event, if it has one more.
    fn next_event(host: &mut Host) -> Reply<Told> {
        let Some(event) = host.inbox.net.pop() else { return Ok((None, 0.0, None, None, None)) };
        let (kind, number, text, cause) = match event.what {
            Happening::Opened { server, address } => {
                ("opened", server.map(|link| link as f64), Some(address.into()), None)
            }
            Happening::Received(bytes) => ("received", None, Some(bytes.into()), None),
            Happening::RoundTrip(seconds) => ("round_trip", Some(seconds), None, None),
            Happening::Closed(cause, reason) => ("closed", None, Some(reason.into()), Some(Plain(cause))),
            Happening::Refused(cause, reason) => ("refused", None, Some(reason.into()), Some(Plain(cause))),
        };
        Ok((Some(kind), event.link as f64, number, text, cause))
    }
);

fast_natives!(
    /// Passes on all that has been queued.
    fn flush(host: &mut Host) -> Reply {
        host.network.flush();
        Ok(())
    }

    /// Readies the frame's events for `next_event`, and gives their number.
    fn begin_events(host: &mut Host) -> Reply<usize> {
        let events = &mut host.inbox.net;
        events.extend(host.network.advance(host.inbox.dt));
        events.reverse();
        Ok(events.len())
    }

    /// Adds the draft to what a connection has gathered: to its stream (0), to its unreliable channel (1), or as a
    /// datagram (2). Gives its length.
    fn post(host: &mut Host, connection: usize, lane: usize) -> Reply<usize> {
        let lane = [Lane::Ordered, Lane::Loose].get(lane).copied().unwrap_or(Lane::Datagram);
        Ok(host.network.outbox.post(connection, lane))
    }

    /// Queues what a connection has gathered for a link. With none, that is dropped.
    fn pass_on(host: &mut Host, connection: usize, link: Option<f64>) -> Reply {
        let (network, link) = (&mut host.network, link.map(|link| link as Link));
        let commands = network.outbox.take(connection);
        commands
            .filter_map(|command| Some((link?, command)))
            .for_each(|(link, command)| network.command(link, command));
        Ok(())
    }
);
