//! Makes games in temporary folders and runs the `neap` binary on them.

use std::io::{BufRead, BufReader, PipeReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tempfile::TempDir;

/// How long a silent process may keep a test waiting. It only turns a hang into a failure.
pub const PATIENCE: Duration = Duration::from_secs(600);

/// The root of the repository, which is also the bundled game.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// A game in a temporary folder, which goes when this does.
pub struct Game {
    scratch: TempDir,
}

impl Game {
    /// An empty folder.
    pub fn empty() -> Self {
        let game = Self { scratch: TempDir::new().unwrap() };
        std::fs::create_dir(game.root()).unwrap();
        game
    }

    /// A game with this `scripts/main.lua`.
    pub fn new(main: &str) -> Self {
        Self::empty().with("scripts/main.lua", main)
    }

    /// The same game with one more file.
    pub fn with(self, path: &str, contents: impl AsRef<[u8]>) -> Self {
        self.write(path, contents);
        self
    }

    pub fn root(&self) -> PathBuf {
        self.scratch.path().join("game")
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root().join(path)
    }

    /// What stands in for the player's data folder.
    pub fn home(&self) -> PathBuf {
        self.scratch.path().join("home")
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn image(&self, path: &str) -> image::RgbaImage {
        image::open(self.path(path)).unwrap().into_rgba8()
    }

    /// `neap ARGS` in the game's folder, with no display and a home folder of its own.
    pub fn command(&self, args: &[&str]) -> Command {
        self.program(Path::new(env!("CARGO_BIN_EXE_neap")), args)
    }

    /// The same for another program, such as an export.
    pub fn program(&self, program: &Path, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.root()).env("HOME", self.home());
        for variable in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "XDG_DATA_HOME"] {
            command.env_remove(variable);
        }
        command
    }

    /// Runs `neap ARGS` to its end.
    pub fn neap(&self, args: &[&str]) -> Outcome {
        Running::start(&mut self.command(args)).finish()
    }

    /// Runs the game headless for some frames, with more options.
    pub fn run(&self, frames: u32, options: &[&str]) -> Outcome {
        self.neap(&[&["run", "--headless", "--frames", &frames.to_string()], options].concat())
    }
}

/// What a finished process left.
#[derive(Debug)]
pub struct Outcome {
    /// None when a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// Asserts status 0, and gives the standard output.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, Some(0), "\n{}\n{}", self.stdout, self.stderr);
        self.stdout
    }

    /// Asserts the status, and that standard error has `text`.
    #[track_caller]
    pub fn failure(self, status: i32, text: &str) -> Self {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.stdout, self.stderr);
        assert!(self.stderr.contains(text), "expected {text:?} in:\n{}", self.stderr);
        self
    }
}

/// A process whose output is read as it comes. Dropping this ends it.
pub struct Running {
    child: Child,
    lines: Receiver<String>,
    stdout: String,
    stderr: Option<JoinHandle<String>>,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self::start_reading(command, Stdio::null())
    }

    /// The same with something on its standard input.
    pub fn start_reading(command: &mut Command, input: impl Into<Stdio>) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        Self::spawn(command.stdin(input).stdout(writer).stderr(Stdio::piped()), reader)
    }

    /// Starts it with its standard error among its output.
    pub fn start_merged(command: &mut Command) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        Self::spawn(command.stdin(Stdio::null()).stderr(writer.try_clone().unwrap()).stdout(writer), reader)
    }

    fn spawn(command: &mut Command, stdout: PipeReader) -> Self {
        let mut child =
            command.spawn().unwrap_or_else(|error| panic!("cannot start {:?}: {error}", command.get_program()));
        // The output has no end while the command still holds the pipe.
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let stderr = child.stderr.take();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            let mut lines = BufReader::new(stdout).split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned()))
        });
        let stderr = thread::spawn(move || {
            let mut bytes = Vec::new();
            stderr.map(|mut pipe| pipe.read_to_end(&mut bytes)).transpose().unwrap();
            String::from_utf8_lossy(&bytes).into_owned()
        });
        Self { child, lines, stdout: String::new(), stderr: Some(stderr) }
    }

    /// The next line of output that starts with `prefix`.
    #[track_caller]
    pub fn wait_for(&mut self, prefix: &str) -> String {
        while let Some(line) = self.next_line() {
            if line.starts_with(prefix) {
                return line;
            }
        }
        panic!("the process ended without printing {prefix:?}: {:#?}", self.finish());
    }

    /// Sends a signal, by a name like `INT`.
    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let script = format!("kill -s {name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    /// Ends it at once, with no chance to clean up.
    #[track_caller]
    pub fn kill(&mut self) -> Outcome {
        self.child.kill().unwrap();
        self.finish()
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// Waits for the end. The outcome has all the output, also what `wait_for` has read.
    #[track_caller]
    pub fn finish(&mut self) -> Outcome {
        while self.next_line().is_some() {}
        let status = self.child.wait().unwrap().code();
        let stderr = self.stderr.take().unwrap().join().unwrap();
        Outcome { status, stdout: std::mem::take(&mut self.stdout), stderr }
    }

    #[track_caller]
    fn next_line(&mut self) -> Option<String> {
        match self.lines.recv_timeout(PATIENCE) {
            Ok(line) => {
                self.stdout.extend([&line, "\n"]);
                Some(line)
            }
            Err(RecvTimeoutError::Disconnected) => None,
            Err(RecvTimeoutError::Timeout) => panic!("the process hangs, after printing:\n{}", self.stdout),
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Both fail only when the process has already ended.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
