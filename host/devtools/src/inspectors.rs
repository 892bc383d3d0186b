//! The connections of `neap inspect`, which attach beside a debugger's.
//!
//! Each has a thread that waits for the game's answer and writes it, so a viewer that does not read never holds the game up.

use std::io::{self, BufRead};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::wire::{self, Writer};

const MAX_INSPECTORS: usize = 4;
/// A view asks one thing after another. The game waits this long for the next, so that they need not each take a frame.
const LINGER: Duration = Duration::from_millis(1);
/// After this long the next frame comes first.
const MOST_BETWEEN_FRAMES: Duration = Duration::from_millis(8);
/// How often a question that waits looks whether a debugger has stopped the game.
const GLANCE: Duration = Duration::from_millis(50);
const STOPPED: &str = "the game stands still for its debugger, and answers when it goes on";

type Answer = Result<Value, String>;

/// A question's arguments, and where its answer goes. Whoever takes them decides: the game answers, or the asker
/// withdraws, and then it is never acted on.
type Question = Arc<Mutex<Option<(Value, Sender<Answer>)>>>;

fn claim(question: &Question) -> Option<(Value, Sender<Answer>)> {
    question.lock().unwrap_or_else(PoisonError::into_inner).take()
}

/// The side of the connections' threads.
pub struct Desk {
    questions: Sender<Question>,
    attached: AtomicUsize,
    /// Whether the game waits for its debugger.
    pub is_stopped: AtomicBool,
}

/// The game's side.
pub struct Questions(Receiver<Question>);

pub fn open() -> (Desk, Questions) {
    let (questions, waiting) = mpsc::channel();
    (Desk { questions, attached: 0.into(), is_stopped: false.into() }, Questions(waiting))
}

impl Desk {
    /// Serves a connection whose `greeting` had the token, until it or the game ends.
    pub fn serve(&self, greeting: &Value, reader: &mut impl BufRead, writer: &mut Writer) -> io::Result<()> {
        let (ours, theirs) = (env!("CARGO_PKG_VERSION"), &greeting["arguments"]["version"]);
        let others = self.attached.fetch_add(1, Ordering::SeqCst);
        let refusal = if theirs != ours {
            Some(format!("the game runs on Neap {ours}; inspect it with that version"))
        } else {
            (others >= MAX_INSPECTORS).then(|| format!("{MAX_INSPECTORS} inspectors are attached already"))
        };
        writer.respond(greeting, refusal.as_deref().map_or(Ok(json!({})), Err));
        let outcome = if refusal.is_none() { self.converse(reader, writer) } else { Ok(()) };
        self.attached.fetch_sub(1, Ordering::SeqCst);
        outcome
    }

    fn converse(&self, reader: &mut impl BufRead, writer: &mut Writer) -> io::Result<()> {
        loop {
            let mut request = wire::read(reader)?;
            let Some(answer) = self.put(request["arguments"].take()) else { return Ok(()) };
            match answer {
                Ok(body) => writer.respond(&request, Ok(body)),
                Err(why) => writer.respond(&request, Err(&why)),
            }
        }
    }

    /// None once the game has ended.
    fn put(&self, arguments: Value) -> Option<Answer> {
        if self.is_stopped.load(Ordering::SeqCst) {
            return Some(Err(STOPPED.into()));
        }
        let (sender, answers) = mpsc::channel();
        let question = Arc::new(Mutex::new(Some((arguments, sender))));
        // Weak, so that a question which the ending game drops takes its sender with it.
        let ours = Arc::downgrade(&question);
        self.questions.send(question).ok()?;
        loop {
            match answers.recv_timeout(GLANCE) {
                Err(RecvTimeoutError::Timeout) => {}
                answer => return answer.ok(),
            }
            if self.is_stopped.load(Ordering::SeqCst) && ours.upgrade().as_ref().and_then(claim).is_some() {
                return Some(Err(STOPPED.into()));
            }
        }
    }
}

impl Questions {
    pub fn answer(&self, mut answer: impl FnMut(&str, Value) -> Answer) {
        let Ok(mut question) = self.0.try_recv() else { return };
        let began = Instant::now();
        loop {
            if let Some((mut asked, asker)) = claim(&question) {
                let arguments = asked.get_mut("arguments").map(Value::take).unwrap_or_default();
                // The asker may have gone.
                _ = asker.send(answer(asked["request"].as_str().unwrap_or_default(), arguments));
            }
            match (began.elapsed() < MOST_BETWEEN_FRAMES).then(|| self.0.recv_timeout(LINGER)) {
                Some(Ok(next)) => question = next,
                _ => return,
            }
        }
    }
}
