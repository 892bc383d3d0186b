use std::sync::{Mutex, RwLock};
use std::thread::{self, ThreadId};

use super::*;
use crate::door::MemoryDoor;
use crate::vfs::MemorySource;

/// Reads a `.list` as text whose words are the assets that it needs.
#[derive(Clone, Default)]
struct ListLoader {
    /// Each file that it has begun to decode, and on which thread.
    begun: Arc<Mutex<Vec<(String, ThreadId)>>>,
    /// While a test has locked this, a file whose name begins with "slow" is not finished.
    gate: Arc<RwLock<()>>,
}

impl Loader for ListLoader {
    fn kind(&self) -> &'static str {
        "list"
    }

    fn extensions(&self) -> &[&'static str] {
        &["list"]
    }

    fn decode(&self, _: Vec<u8>) -> Result<Decoded, String> {
        unreachable!()
    }

    fn decode_with(&self, bytes: Vec<u8>, sources: &mut Sources) -> Result<Decoded, String> {
        self.begun.lock().unwrap().push((sources.path().into(), thread::current().id()));
        drop(sources.path().starts_with("slow").then(|| self.gate.read()));
        let text = String::from_utf8(bytes).unwrap();
        assert_ne!(text, "panic");
        text.split_whitespace().for_each(|path| sources.need(path));
        Ok(Decoded::new(text, 1))
    }
}

impl ListLoader {
    fn decodes(&self, path: &str) -> usize {
        self.begun.lock().unwrap().iter().filter(|(file, _)| file == path).count()
    }

    fn wait_until_begun(&self, path: &str) {
        while self.decodes(path) == 0 {
            thread::yield_now();
        }
    }
}

fn setup(lists: &[(&str, &str)]) -> (Assets, MemorySource, ListLoader) {
    let (vfs, files, loader) = (Vfs::new(Arc::new(MemoryDoor::new())), MemorySource::new(), ListLoader::default());
    lists.iter().for_each(|(path, text)| files.insert(path, *text).unwrap());
    vfs.mount(files.clone(), "").unwrap();
    let mut assets = Assets::new(vfs);
    assets.register(loader.clone());
    (assets, files, loader)
}

fn fractions(assets: &mut Assets) -> Vec<f64> {
    assets.poll().iter().map(|load| load.fraction).collect()
}

fn poll_until(assets: &mut Assets, fraction: f64) {
    while fractions(assets) != [fraction] {
        thread::yield_now();
    }
}

fn text(assets: &mut Assets, path: &str) -> String {
    assets.load(path).and_then(|id| assets.get::<String>(id)).unwrap().to_string()
}

fn in_memory(assets: &mut Assets) -> Vec<String> {
    (0..3).for_each(|_| assets.end_frame());
    assets.ids().filter(|&id| assets.is_loaded(id)).map(|id| assets.path(id).into()).collect()
}

#[test]
fn other_threads_decode_an_asset_and_its_needs_once_while_frames_go_on() {
    let (mut assets, _, loader) = setup(&[("a.list", "slow.list"), ("slow.list", "a.list")]);
    let gate = loader.gate.write().unwrap();
    assets.set_real_time(true);
    assets.request("a.list").unwrap();
    poll_until(&mut assets, 0.5);
    assert_eq!((assets.poll(), assets.find("a.list")), (vec![], None));
    drop(gate);
    poll_until(&mut assets, 1.0);
    assets.load_with_needs("a.list").unwrap();
    assert_eq!((loader.decodes("a.list"), loader.decodes("slow.list")), (1, 1));
    assert!(loader.begun.lock().unwrap().iter().all(|(_, thread)| *thread != thread::current().id()));
}

#[test]
fn a_load_finishes_a_request_without_repeating_it_or_waiting_its_turn() {
    let slow: Vec<_> = (0..8).map(|number| format!("slow{number}.list")).collect();
    let (mut assets, files, loader) = setup(&[("a.list", "")]);
    let gate = loader.gate.write().unwrap();
    for path in &slow {
        files.insert(path, "").unwrap();
        assets.request(path).unwrap();
    }
    // Every thread is stuck before it comes to these.
    assets.request("a.list").unwrap();
    assets.request("./a.list").unwrap();
    assets.load("a.list").unwrap();
    assets.close_request(8);
    loader.wait_until_begun("slow0.list");
    drop(gate);
    assets.load("slow0.list").unwrap();
    assert_eq!(fractions(&mut assets), [1.0; 9]);
    assert_eq!(["a.list", "slow0.list", "slow7.list"].map(|path| loader.decodes(path)), [1, 1, 0]);
}

#[test]
fn a_failure_finishes_its_request_and_is_the_error_of_the_load() {
    let (mut assets, _, loader) = setup(&[("a.list", "panic"), ("b.txt", "")]);
    for path in ["a.list", "b.txt", "missing.list"] {
        assets.request(path).unwrap();
    }
    assert_eq!((fractions(&mut assets), assets.poll()), (vec![1.0; 3], vec![]));
    assert_eq!(assets.load("a.list").unwrap_err().to_string(), "cannot load 'a.list': the list decoder failed on it");
    assert_eq!(loader.decodes("a.list"), 1);
}

#[test]
fn an_edit_or_a_mount_replaces_what_a_request_has_read() {
    let (mut assets, files, loader) = setup(&[("slow.list", "old"), ("b.list", "old"), ("c.list", "old")]);
    let gate = loader.gate.write().unwrap();
    for path in ["slow.list", "b.list", "c.list", "d.list"] {
        assets.request(path).unwrap();
    }
    loader.wait_until_begun("slow.list");
    files.insert("slow.list", "edited").unwrap();
    assets.reload("slow.list").unwrap();
    drop(gate);
    assets.poll();
    let patch = MemorySource::new();
    patch.insert("b.list", "patched").unwrap();
    patch.insert("d.list", "new").unwrap();
    assets.vfs().mount(patch, "").unwrap();
    let texts = ["slow.list", "b.list", "c.list", "d.list"].map(|path| text(&mut assets, path));
    assert_eq!(texts, ["edited", "patched", "old", "new"]);
    assert_eq!(loader.decodes("c.list"), 1);
}

#[test]
fn a_held_asset_holds_its_needs_and_a_ring_goes_when_it_is_released() {
    let (mut assets, files, _) =
        setup(&[("a.list", "b.list gone.list"), ("b.list", "c.list a.list"), ("c.list", "b.list"), ("d.list", "")]);
    assets.set_budget(0);
    let id = assets.load_with_needs("a.list").unwrap();
    assets.retain(id);
    assert_eq!(in_memory(&mut assets), ["a.list", "b.list", "c.list"]);
    files.insert("b.list", "d.list a.list").unwrap();
    assets.reload("b.list").unwrap();
    assert_eq!(in_memory(&mut assets), ["a.list", "b.list", "d.list"]);
    let facts = assets.facts(assets.find("d.list").unwrap());
    assert_eq!((facts.source.as_deref(), facts.bytes, facts.count), (Some("game"), Some(1), 1));
    assets.release(id);
    assert!(in_memory(&mut assets).is_empty());
}

#[test]
fn a_request_keeps_what_was_in_memory_until_it_is_closed() {
    let (mut assets, _, _) = setup(&[("a.list", "")]);
    assets.set_budget(0);
    assets.load("a.list").unwrap();
    let request = assets.request("a.list").unwrap();
    assert_eq!(in_memory(&mut assets), ["a.list"]);
    assets.close_request(request);
    assert!(in_memory(&mut assets).is_empty());
}

#[test]
fn a_load_cuts_a_delay_short() {
    let (mut assets, _, _) = setup(&[("a.list", "")]);
    assets.set_delay(600, 1);
    assets.request("a.list").unwrap();
    assert_eq!(assets.poll(), []);
    assets.load("a.list").unwrap();
    assert_eq!(fractions(&mut assets), [1.0]);
}

#[test]
fn requests_have_a_limit() {
    let (mut assets, _, _) = setup(&[("a.list", "")]);
    (0..MAX_REQUESTS).for_each(|_| _ = assets.request("a.list").unwrap());
    let error = assets.request("a.list").unwrap_err().to_string();
    assert_eq!(error, "cannot load 'a.list': 100000 files are already loading");
}

#[test]
fn only_derived_paths_have_another_file() {
    let paths = ["a.JSON#walk/1.png", "a.json#123456", "a.png#ff00ff", "c#/a.png", "a#123456.png", "a.png#+12345"];
    assert_eq!(paths.map(file_of), ["a.JSON", "a.json", "a.png", "c#/a.png", "a#123456.png", "a.png#+12345"]);
}
