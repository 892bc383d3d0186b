//! The game's side of the hub, which runs on a thread of its own or, in memory, between frames.

use std::io;
use std::mem::take;
use std::net::SocketAddr;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use mio::Waker;
use neap_core::net::{Link, NetEvent, Reach};

use crate::hub::{Command, Hub};
use crate::sockets::{MemorySockets, SystemSockets};
use crate::standing::Standing;
use crate::{Outbox, Settings};

/// The rest between two passes, in which work gathers. The game's commands cut it short.
const REST: Duration = Duration::from_millis(1);
/// How long a game that has ended waits for its goodbyes to get out.
const LAST_SECONDS: f64 = 1.0;
/// In memory, this many passes take a greeting or a window's worth of data there and back several times.
const PASSES_PER_FRAME: usize = 16;

enum Order {
    Obey(Link, Command),
    Listen(Link, SocketAddr, Settings, Sender<Result<u16, String>>),
    End,
}

/// All that the two threads share.
#[derive(Default)]
struct Mailbox {
    orders: Vec<Order>,
    events: Vec<NetEvent>,
    /// Whether the game has taken the events since the hub last looked.
    is_taken: bool,
}

fn lock(mailbox: &Mutex<Mailbox>) -> MutexGuard<'_, Mailbox> {
    mailbox.lock().unwrap_or_else(PoisonError::into_inner)
}

enum Runner {
    Unstarted,
    InMemory(Box<Hub>),
    Thread { mailbox: Arc<Mutex<Mailbox>>, waker: Waker, thread: JoinHandle<()> },
}

/// A game's servers and connections. It has no thread and no socket until the first of them.
pub struct Network {
    /// What scripts have sent, until they make commands of it.
    pub outbox: Outbox,
    reach: Reach,
    runner: Runner,
    /// What has not been flushed.
    orders: Vec<Order>,
    /// Empty unless it reaches nowhere.
    standing: Standing,
}

impl Network {
    /// A network on which nothing has happened.
    pub fn new(reach: Reach) -> Self {
        Self {
            outbox: Outbox::default(),
            reach,
            runner: Runner::Unstarted,
            orders: Vec::new(),
            standing: Standing::default(),
        }
    }

    /// Readies it for commands. This fails only when the system has no thread or file to spare.
    pub fn start(&mut self) -> io::Result<()> {
        match (&self.runner, self.reach) {
            (Runner::Unstarted, Reach::Memory) => {
                let hub = Hub::new(Box::<MemorySockets>::default(), fastrand::Rng::with_seed(1));
                self.runner = Runner::InMemory(hub.into());
            }
            (Runner::Unstarted, Reach::System) => {
                let ((sockets, waker), mailbox) = (SystemSockets::new()?, Arc::<Mutex<Mailbox>>::default());
                let (hub, shared) = (Hub::new(Box::new(sockets), fastrand::Rng::new()), mailbox.clone());
                let thread = thread::Builder::new().name("neap-net".into()).spawn(move || run(hub, &shared))?;
                self.runner = Runner::Thread { mailbox, waker, thread };
            }
            _ => {}
        }
        Ok(())
    }

    /// Opens a server once the earlier commands are done, and gives its port.
    pub fn listen(&mut self, link: Link, address: SocketAddr, settings: Settings) -> Result<u16, String> {
        let (sender, answer) = mpsc::channel();
        self.orders.push(Order::Listen(link, address, settings, sender));
        self.flush();
        answer.recv().unwrap_or_else(|_| Err(format!("cannot listen on {address}: there is no network")))
    }

    /// Queues a command for the next [`flush`](Self::flush).
    pub fn command(&mut self, link: Link, command: Command) {
        match self.reach {
            Reach::Nowhere => self.standing.obey(link, command),
            _ => self.orders.push(Order::Obey(link, command)),
        }
    }

    /// In a replay, notes a server that the game takes to be open.
    pub fn pretend_to_listen(&mut self, link: Link, address: SocketAddr, settings: Settings) {
        if matches!(self.reach, Reach::Nowhere) {
            self.standing.servers.insert(link, (address, settings));
        }
    }

    /// In a replay, goes on as if [`gather`](Self::gather) had given `events`.
    pub fn pretend(&mut self, events: &[NetEvent]) {
        events.iter().for_each(|event| self.standing.hear(event));
    }

    /// Ends a replay: opens its servers, and begins the connections that it waits for. Gives what has failed.
    pub fn play_on(&mut self, reach: Reach) -> Vec<String> {
        self.reach = reach;
        let Standing { servers, dials } = take(&mut self.standing);
        if servers.is_empty() && dials.is_empty() {
            return Vec::new();
        } else if let Err(error) = self.start() {
            return vec![format!("cannot start the network: {error}")];
        }
        let listen = |(link, (address, settings))| self.listen(link, address, settings).err();
        let failures = servers.into_iter().filter_map(listen).collect();
        dials.into_iter().for_each(|(link, command)| self.command(link, command));
        self.flush();
        failures
    }

    /// Passes the queued commands on, with one wake-up for all.
    pub fn flush(&mut self) {
        match &mut self.runner {
            _ if self.orders.is_empty() => {}
            Runner::InMemory(hub) => self.orders.drain(..).for_each(|order| carry_out(hub, order)),
            Runner::Thread { mailbox, waker, thread } if !thread.is_finished() => {
                lock(mailbox).orders.append(&mut self.orders);
                _ = waker.wake();
                thread.thread().unpark();
            }
            _ => self.orders.clear(),
        }
    }

    /// What the system's network has brought since the last call, for a frame's input.
    pub fn gather(&mut self) -> Vec<NetEvent> {
        let Runner::Thread { mailbox, .. } = &self.runner else { return Vec::new() };
        let mut mailbox = lock(mailbox);
        mailbox.is_taken = true;
        take(&mut mailbox.events)
    }

    /// Lets time pass in a network in memory, and gives what happens. That follows from the game's own commands
    /// alone, so it is not part of a frame's input.
    pub fn advance(&mut self, seconds: f64) -> Vec<NetEvent> {
        let Runner::InMemory(hub) = &mut self.runner else { return Vec::new() };
        hub.context.now += seconds;
        for _ in 0..PASSES_PER_FRAME {
            hub.wait();
            hub.pass();
        }
        hub.forget_waiting();
        take(&mut hub.context.report.events)
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        self.orders.push(Order::End);
        self.flush();
        if let Runner::Thread { thread, .. } = std::mem::replace(&mut self.runner, Runner::Unstarted) {
            _ = thread.join();
        }
    }
}

fn carry_out(hub: &mut Hub, order: Order) {
    match order {
        Order::Obey(link, command) => hub.obey(link, command),
        Order::Listen(link, address, settings, answer) => _ = answer.send(hub.listen(link, address, settings)),
        Order::End => hub.close_all(),
    }
}

fn run(mut hub: Hub, mailbox: &Mutex<Mailbox>) {
    let (start, mut deadline) = (Instant::now(), f64::INFINITY);
    loop {
        hub.wait();
        hub.context.now = start.elapsed().as_secs_f64();
        let (orders, is_taken) = {
            let mut mailbox = lock(mailbox);
            (take(&mut mailbox.orders), take(&mut mailbox.is_taken))
        };
        if is_taken {
            hub.forget_waiting();
        }
        if matches!(orders.last(), Some(Order::End)) {
            deadline = hub.context.now + LAST_SECONDS;
        }
        orders.into_iter().for_each(|order| carry_out(&mut hub, order));
        hub.pass();
        if deadline.is_finite() && (hub.is_empty() || hub.context.now > deadline) {
            return;
        }
        lock(mailbox).events.append(&mut hub.context.report.events);
        thread::park_timeout(REST);
    }
}
