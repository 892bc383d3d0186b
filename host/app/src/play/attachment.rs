//! The connection of `neap inspect` to a game, which may hang, end and start again.

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use neap_devtools::{Note, Remote};
use neap_inspector::Link;
use serde_json::Value as Json;

/// The views wait for each answer, so their window stands still for this long when a game does.
const PATIENCE: Duration = Duration::from_secs(5);
const SILENT: &str = "the game does not answer; what was last asked may still be done";
const ENDED: &str = "the game has ended, or the connection to it has";
/// Without an answer to this, no view is shown.
const STATE: &str = "play.state";

type Answer = Result<Json, String>;

pub(crate) struct Attachment {
    /// The one that was tried last.
    note: Note,
    /// Where the game's next run leaves its note.
    folder: Option<PathBuf>,
    questions: Sender<(String, Json)>,
    answers: Receiver<Answer>,
    /// Whether a question has been given up, whose answer is still to come.
    is_behind: bool,
    has_ended: bool,
    /// The last answer to [`STATE`], which keeps a game's log on show when the game is gone.
    state: Option<Json>,
}

impl Attachment {
    pub fn open(note: Note, folder: Option<PathBuf>) -> Result<Self, String> {
        let mut remote = Remote::attach(&note)?;
        let ((questions, asked), (answer, answers)) = (mpsc::channel::<(String, Json)>(), mpsc::channel());
        let converse = move || -> io::Result<()> {
            for (request, arguments) in asked {
                _ = answer.send(remote.ask(&request, arguments)?);
            }
            Ok(())
        };
        let thread = std::thread::Builder::new().name("neap-inspect".into());
        thread.spawn(converse).map_err(|error| format!("cannot start a thread: {error}"))?;
        Ok(Self { note, folder, questions, answers, is_behind: false, has_ended: false, state: None })
    }

    pub fn port(&self) -> u16 {
        self.note.port
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Why no question gets through.
    pub fn trouble(&self) -> Option<&'static str> {
        self.has_ended.then_some(ENDED).or(self.is_behind.then_some(SILENT))
    }

    /// Whether another run of the game has begun since this one ended.
    pub fn has_successor(&self) -> bool {
        self.has_ended && self.left_note().is_some_and(|note| note != self.note)
    }

    /// Attaches to the game's latest run, or to the same one again.
    pub fn reopen(&mut self) -> Result<(), String> {
        if let Some(note) = self.left_note() {
            self.note = note;
        }
        *self = Self::open(self.note.clone(), self.folder.clone())?;
        Ok(())
    }

    fn left_note(&self) -> Option<Note> {
        Note::read(self.folder.as_ref()?).ok()
    }

    fn exchange(&mut self, request: &str, arguments: Json) -> Answer {
        if self.is_behind {
            _ = self.receive(Duration::ZERO);
        }
        if let Some(trouble) = self.trouble() {
            return Err(trouble.into());
        }
        // If the thread has ended, so have its answers.
        _ = self.questions.send((request.into(), arguments));
        self.receive(PATIENCE)
    }

    fn receive(&mut self, patience: Duration) -> Answer {
        let answer = self.answers.recv_timeout(patience);
        self.is_behind = answer == Err(RecvTimeoutError::Timeout);
        self.has_ended = answer == Err(RecvTimeoutError::Disconnected);
        answer.unwrap_or_else(|_| Err(self.trouble().unwrap_or_default().into()))
    }
}

impl Link for Attachment {
    fn ask(&mut self, request: &str, arguments: Json) -> Answer {
        let answer = self.exchange(request, arguments);
        match answer {
            Ok(state) if request == STATE => Ok(self.state.insert(state).clone()),
            Err(why) if request == STATE && self.trouble().is_some() => self.state.clone().ok_or(why),
            answer => answer,
        }
    }
}
