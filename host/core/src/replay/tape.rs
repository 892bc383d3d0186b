//! A door that can record what passes through it, or play a recording in place of the world.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::checksum::{INTERVAL, checksum};
use super::entry::{Entry, Gauge, Look, Question, Reply, Start};
use super::file::Recording;
use super::journal::Journal;
use super::loads::Loads;
use super::lock;
use super::mirror::Mirror;
use super::playback::{Interlude, Playback, Turn};
use super::retake::Retake;
use crate::door::{Door, FrameInput};
use crate::net::NetEvent;
use crate::scene::Scene;

/// The seconds by which a clock moves when it is read more often than was recorded, so that a wait for it ends.
const TICK: f64 = 1e-6;

/// Stands before another door. Until it is told to record or to play, it passes everything on.
pub struct Tape {
    pub(super) outside: Arc<dyn Door>,
    /// Held for as long as the disk works, so that it sees changes in their true order. It is locked before `reel`.
    mirror: Mutex<Mirror>,
    pub(super) reel: Mutex<Reel>,
}

#[derive(Default)]
pub(super) struct Reel {
    pub journal: Option<Journal>,
    pub playback: Option<Playback>,
    pub retake: Option<Retake>,
    pub loads: Loads,
    /// Whether changes stay in memory.
    pub is_sealed: bool,
    /// What the game has copied while that was so.
    pub copied: String,
    pub frame: u64,
    /// By gauge: what a replay last gave, and what keeps the steady clocks from jumping once it has ended.
    last: [f64; 4],
    offsets: [f64; 4],
    fullscreen: bool,
    matches: u64,
    has_diverged: bool,
}

impl Reel {
    fn is_recording(&self) -> bool {
        self.journal.as_ref().is_some_and(Journal::is_open)
    }

    fn add(&mut self, entry: impl FnOnce() -> Entry) {
        if let Some(journal) = self.journal.as_mut().filter(|journal| journal.is_open()) {
            journal.add(&entry());
        }
    }
}

impl Tape {
    /// A tape that is not running.
    pub fn new(outside: Arc<dyn Door>) -> Self {
        Self { outside, mirror: Mutex::default(), reel: Mutex::default() }
    }

    /// The door behind it, for what no script can see.
    pub fn outside(&self) -> &dyn Door {
        &*self.outside
    }

    /// Records from now on: into `file` if there is one, and with `keeps` into memory.
    pub fn record(&self, start: Start, file: Option<&Path>, keeps: bool) -> io::Result<()> {
        let (mut reel, mut journal) = (lock(&self.reel), Journal::new());
        reel.fullscreen = start.fullscreen;
        journal.add(&Entry::Start(start));
        file.map_or(Ok(()), |path| journal.write_to(path))?;
        if !keeps {
            journal.stop_keeping();
        }
        reel.journal = Some(journal);
        Ok(())
    }

    /// Ends the recording, if there is one, and reports any failure to write it.
    pub fn finish(&self) -> io::Result<()> {
        let journal = lock(&self.reel).journal.take();
        journal.map_or(Ok(()), Journal::finish)
    }

    /// Records that a frame begins.
    pub fn add_frame(&self, input: &FrameInput, fullscreen: bool) {
        let mut reel = lock(&self.reel);
        if std::mem::replace(&mut reel.fullscreen, fullscreen) != fullscreen {
            reel.add(|| Entry::Fullscreen(fullscreen));
        }
        if reel.is_recording() {
            let mut input = input.clone();
            reel.loads.write(&mut input.loads);
            reel.add(|| Entry::Frame(input));
        }
        reel.frame += 1;
    }

    /// Records that sound went on while the game stood still.
    pub fn add_idle(&self, seconds: f64) {
        lock(&self.reel).add(|| Entry::Idle(seconds));
    }

    /// Records what a replay cannot repeat, in words that follow "the recorded run".
    pub fn add_note(&self, text: &str) {
        self.add_between_frames(Entry::Note(text.into()));
    }

    /// Records Lua that has been run by hand among the game's globals, for a replay to run again.
    pub fn add_command(&self, code: &str) {
        self.add_between_frames(Entry::Command(code.into()));
    }

    /// Records that the game was changed in a way that a replay lacks, in words that follow "the recorded run".
    pub fn add_change_by_hand(&self, text: &str) {
        self.add_between_frames(Entry::ByHand(text.into()));
    }

    fn add_between_frames(&self, entry: Entry) {
        let mut reel = lock(&self.reel);
        match &mut reel.retake {
            Some(retake) => retake.additions.push(entry),
            None => reel.add(|| entry),
        }
    }

    /// What came between the frame that has been played and the next. It is given once.
    pub fn take_interlude(&self) -> Interlude {
        lock(&self.reel).playback.as_mut().map(|playback| std::mem::take(&mut playback.interlude)).unwrap_or_default()
    }

    /// Answers from `recording` from now on, and changes nothing outside.
    pub fn play(&self, recording: Arc<Recording>) {
        let [real, unix, cpu] = recording.start.clocks;
        let (mut mirror, playback) = (lock(&self.mirror), Some(Playback::new(recording)));
        *mirror = Mirror::default();
        *lock(&self.reel) = Reel { playback, is_sealed: true, last: [real, unix, cpu, 0.0], ..Reel::default() };
    }

    /// The next frame of the recording that is playing.
    pub fn next_turn(&self) -> Option<Turn> {
        // A run that is not a replay must not wait for a thread that is reading a file.
        lock(&self.reel).playback.as_ref()?;
        let (mut mirror, mut reel) = (lock(&self.mirror), lock(&self.reel));
        let mut turn = reel.playback.as_mut()?.advance(&mut mirror)?;
        reel.loads.read(&mut turn.input.loads);
        reel.frame += 1;
        reel.fullscreen = turn.fullscreen.unwrap_or(reel.fullscreen);
        Some(turn)
    }

    /// Leaves the recording where it is. The clocks run again, and changes still stay in memory. Gives the ends of
    /// the connections that the game takes to be open.
    pub fn stop_playing(&self) -> Vec<NetEvent> {
        let (mut mirror, mut reel) = (lock(&self.mirror), lock(&self.reel));
        let Some(mut playback) = reel.playback.take() else { return Vec::new() };
        playback.settle(&mut mirror);
        for (gauge, now) in [(Gauge::Real, self.outside.real_time()), (Gauge::Cpu, self.outside.cpu_time())] {
            reel.offsets[gauge as usize] = reel.last[gauge as usize] - now;
        }
        playback.lost_links()
    }

    /// Call it after each frame's update. It records the scene's checksum or compares it, when one is due, and
    /// describes the first that differs.
    pub fn check(&self, scene: &Scene) -> Option<String> {
        let mut guard = lock(&self.reel);
        let reel = &mut *guard;
        if reel.frame.is_multiple_of(INTERVAL) && reel.journal.as_ref().is_some_and(Journal::has_file) {
            reel.add(|| Entry::Checksum(checksum(scene)));
        }
        let playback = reel.playback.as_ref().filter(|_| !reel.has_diverged)?;
        let recorded = playback.checksum?;
        if let Some(retake) = &mut reel.retake {
            retake.checksums.push(checksum(scene));
            return None;
        } else if recorded == checksum(scene) {
            reel.matches += 1;
            return None;
        }
        reel.has_diverged = true;
        let note = playback.last_note.as_ref().map(|note| format!("\nAlso, {note}.")).unwrap_or_default();
        Some(format!(
            "the replay diverged: the scene at frame {} is not the recorded one, so it went wrong in the {INTERVAL} \
             frames up to there\nUnless the game's files have changed, the usual cause is `pairs` or `next` over a \
             table whose keys are objects, such as nodes or tables: their order differs from run to run. Keep such \
             objects in a list.{note}",
            reel.frame
        ))
    }

    /// How many checksums of the replay have matched, or none once one has not.
    pub fn matches(&self) -> Option<u64> {
        let reel = lock(&self.reel);
        (!reel.has_diverged).then_some(reel.matches)
    }

    /// What a script is to see of a gauge that stands at `own`.
    pub fn read_gauge(&self, gauge: Gauge, own: f64) -> f64 {
        let (mut reel, index) = (lock(&self.reel), gauge as usize);
        let last = reel.last[index];
        let value = match (reel.playback.as_mut().map(|playback| playback.reading(gauge)), gauge) {
            (None, _) | (Some(None), Gauge::Memory) => own + reel.offsets[index],
            (Some(None), _) => last + TICK,
            (Some(Some(value)), Gauge::Real | Gauge::Cpu) => value.max(last),
            (Some(Some(value)), _) => value,
        };
        reel.last[index] = value;
        reel.add(|| Entry::Reading(gauge, value));
        value
    }

    /// What a script is to see of `own`, which this machine's time zone and language have made of `subject`.
    pub fn read_calendar(&self, subject: &str, own: &[u8]) -> Vec<u8> {
        match self.ask(Question::Calendar, subject, || Reply::Bytes(own.into()), || Reply::Bytes(own.into())) {
            Reply::Bytes(bytes) => bytes,
            _ => own.into(),
        }
    }

    /// The results of the host program's function `name`, or its error. A replay does not `call` it.
    pub fn call(&self, name: &str, call: impl FnOnce() -> Result<Vec<u8>, String>) -> Result<Vec<u8>, String> {
        let guess = || Reply::Failed(format!("{name}: the recorded run did not make this call in this frame"));
        match self.ask(Question::Call, name, || call().map_or_else(Reply::Failed, Reply::Bytes), guess) {
            Reply::Bytes(results) => Ok(results),
            other => Err(other.into_error().to_string()),
        }
    }

    /// What `outside` says. While sealed, what it said in the recorded run, or else a `guess`.
    pub(super) fn ask(
        &self,
        question: Question,
        subject: &str,
        outside: impl FnOnce() -> Reply,
        guess: impl FnOnce() -> Reply,
    ) -> Reply {
        let mut reel = lock(&self.reel);
        let (is_sealed, recorded) =
            (reel.is_sealed, reel.playback.as_mut().and_then(|it| it.answer(question, subject)));
        drop(reel);
        let reply = if is_sealed { recorded.unwrap_or_else(guess) } else { outside() };
        lock(&self.reel).add(|| Entry::Answer(question, subject.into(), reply.clone()));
        reply
    }

    /// Whether it records or is sealed.
    pub(super) fn is_running(&self) -> bool {
        let reel = lock(&self.reel);
        reel.is_sealed || reel.is_recording()
    }

    /// Changes `user/` by `outside` unless sealed and, if that goes well, the mirror by `reflect`.
    pub(super) fn change(
        &self,
        question: Question,
        path: &str,
        outside: impl FnOnce() -> Reply,
        reflect: impl FnOnce(&mut Mirror),
    ) -> io::Result<u64> {
        let mut mirror = lock(&self.mirror);
        let reply = self.ask(question, path, outside, || Reply::Nothing);
        if reply.is_failure() {
            return Err(reply.into_error());
        }
        reflect(&mut mirror);
        Ok(if let Reply::Number(number) = reply { number } else { 0 })
    }

    /// What is in `user/`. While sealed, `outside` is asked only for what the run knows nothing of.
    pub(super) fn look(&self, look: Look, path: &str, outside: impl FnOnce() -> Reply) -> Reply {
        let (mut mirror, key) = (lock(&self.mirror), (look, path.to_owned()));
        let mut reel = lock(&self.reel);
        if reel.is_sealed {
            let is_known = mirror.0.contains_key(&key);
            if let Some(reply) = reel.playback.as_mut().and_then(|playback| playback.find(&key, is_known)) {
                mirror.0.insert(key.clone(), reply);
            }
            drop(reel);
            return mirror.0.get(&key).cloned().unwrap_or_else(|| match (look, outside()) {
                (Look::List, Reply::Names(names)) => Reply::Names([names, mirror.names_in(path)].concat()),
                (Look::List, _) => Reply::Names(mirror.names_in(path)),
                (_, reply) => reply,
            });
        }
        drop(reel);
        let reply = outside();
        if mirror.0.get(&key) != Some(&reply) {
            lock(&self.reel).add(|| Entry::Found(look, path.into(), reply.clone()));
            mirror.0.insert(key, reply.clone());
        }
        reply
    }
}
