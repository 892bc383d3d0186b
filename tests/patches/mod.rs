//! Patches from `neap patch` to a player's next start, through a real server on loopback.

mod faults;
mod forgeries;
mod publishing;
mod updating;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Game, Outcome, Running};
use crate::web::{Reply, Request, Server, answer};

/// Large enough to be cut in the middle.
const NOISE_BYTES: usize = 300_000;

/// It says what it is, and then does what the test has written into `user/orders`.
const MAIN: &str = "
    print('playing', neap.patch.version, require('words'), neap.fs.read('assets/noise/noise.bin'):sub(-5))
    local await, patch = neap.task.await, neap.patch
    function update(options)
      options = options or {}
      options.retries = options.retries or 1
      local ok, found, why = await(patch.check(options))
      if not ok then return print(why, found) end
      if not found then return print('none', why) end
      local _, result, cause = await(patch.download(found))
      print(cause or 'installed', result)
    end
    local orders = assert(load(neap.fs.read('user/orders')))
    neap.task.run(function() orders() neap.quit() end)";

/// A game's source, its key, a server for its releases, and one player who has version 1.0.0.
struct Studio {
    game: Game,
    server: Server,
    /// What `neap patch keygen` printed.
    key_lines: String,
}

impl Studio {
    fn new() -> Self {
        Self::with_certificate(None)
    }

    fn with_certificate(certificate: Option<&str>) -> Self {
        let game = Game::new(MAIN).with("assets/still/still.txt", "This never changes.");
        certificate.inspect(|certificate| game.write("assets/still/own.pem", certificate));
        let (key_lines, folder) = (game.neap(&["patch", "keygen", "../key"]).success(), game.path("../cdn"));
        let studio = Self { server: Server::start(certificate, move |it| serve(&folder, it)), game, key_lines };
        studio.set_noise("1.0.0");
        studio.pack("1.0.0", "../shipped");
        studio
    }

    fn path(&self, name: &str) -> PathBuf {
        self.game.root().with_file_name(name)
    }

    /// Fills a bundle with bytes that do not compress, and that end in `mark`.
    fn set_noise(&self, mark: &str) {
        let mut noise = vec![0; NOISE_BYTES];
        fastrand::Rng::with_seed(mark.bytes().map(u64::from).sum()).fill(&mut noise);
        self.game.write("assets/noise/noise.bin", [&noise, mark.as_bytes()].concat());
    }

    fn set_version(&self, version: &str) {
        let (keys, url) = (&self.key_lines, &self.server.url);
        self.game.write("game.toml", format!("id = 'cave'\nversion = '{version}'\n{keys}url = '{url}/cave/'"));
        self.game.write("scripts/words.lua", format!("return 'script {version}'"));
    }

    fn pack(&self, version: &str, out: &str) {
        self.set_version(version);
        self.game.neap(&["pack", "--out", out]).success();
    }

    /// Publishes what was packed last.
    fn sign(&self, options: &[&str]) -> Outcome {
        self.game.neap(&[&["patch", "publish", "../pack", "--key", "../key", "--out", "../cdn"], options].concat())
    }

    /// Publishes a version in which scripts and noise have changed.
    fn release(&self, version: &str) {
        self.set_noise(version);
        self.pack(version, "../pack");
        self.sign(&[]).success();
    }

    fn order(&self, orders: &str) {
        fs::create_dir_all(self.path("player")).unwrap();
        fs::write(self.path("player").join("orders"), orders).unwrap();
    }

    fn command(&self, orders: &str) -> Command {
        self.order(orders);
        self.game.command(&["run", "../shipped", "--headless", "--frames", "100000000", "--user-dir", "../player"])
    }

    fn start(&self, orders: &str) -> Running {
        Running::start(&mut self.command(orders))
    }

    /// What the orders print.
    #[track_caller]
    fn play(&self, orders: &str) -> String {
        self.start(orders).finish().success().split_once('\n').unwrap().1.trim_end().into()
    }

    /// Asserts that a start plays `version`, in its settings, scripts and assets alike, and gives its log.
    #[track_caller]
    fn assert_plays(&self, version: &str) -> String {
        let outcome = self.start("").finish();
        assert_eq!((outcome.status, outcome.stdout), (Some(0), playing(version)), "{}", outcome.stderr);
        outcome.stderr
    }

    #[track_caller]
    fn install(&self, version: &str) {
        self.release(version);
        assert_eq!(self.play("update()"), format!("installed\t{version}"));
    }

    /// Lets `spoil` change the answers for the noise, which is the only large file.
    fn spoil_noise(&self, spoil: impl Fn(&Request, Vec<u8>) -> Reply + Send + Sync + 'static) {
        let folder = self.path("cdn");
        self.server.behave(move |request| match fs::read(folder.join(request.path.trim_start_matches("/cave/"))) {
            Ok(file) if file.len() > NOISE_BYTES => spoil(request, file),
            _ => serve(&folder, request),
        });
    }

    fn mend_server(&self) {
        let folder = self.path("cdn");
        self.server.behave(move |request| serve(&folder, request));
    }

    /// The first bytes of the ranges that have been asked for since the last call.
    fn take_ranges(&self) -> Vec<usize> {
        self.server.take_requests().iter().filter_map(range_of).collect()
    }

    /// The player's files that are at least as large as the noise.
    fn stored_noises(&self) -> Vec<PathBuf> {
        let files = files_in(&self.path("player/.patches/files")).into_iter();
        files.filter(|path| path.metadata().unwrap().len() > NOISE_BYTES as u64).collect()
    }
}

fn playing(version: &str) -> String {
    format!("playing\t{version}\tscript {version}\t{version}\n")
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

fn range_of(request: &Request) -> Option<usize> {
    Some(request.header("range")?.strip_prefix("bytes=").unwrap().strip_suffix('-').unwrap().parse().unwrap())
}

/// What a static server that knows ranges answers.
fn part(request: &Request, file: &[u8]) -> Vec<u8> {
    let Some(from) = range_of(request) else { return answer(200, "", file) };
    answer(206, &format!("Content-Range: bytes {from}-{}/{}\r\n", file.len() - 1, file.len()), &file[from..])
}

/// An answer with only the first `count` bytes of its body.
fn cut(mut answer: Vec<u8>, count: usize) -> Vec<u8> {
    answer.truncate(answer.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4 + count);
    answer
}

fn serve(folder: &Path, request: &Request) -> Reply {
    let file = request.path.strip_prefix("/cave/").and_then(|name| fs::read(folder.join(name)).ok());
    Reply::Close(file.map_or_else(|| answer(404, "", ""), |file| part(request, &file)))
}
