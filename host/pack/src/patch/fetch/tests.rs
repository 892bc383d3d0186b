use std::sync::Mutex;

use super::*;

const FILE: &[u8] = b"0123456789";

/// Answers each request by its number and its first byte, with a status, a first byte and a body.
struct Fake<F> {
    answer: F,
    asked: Mutex<Vec<u64>>,
}

impl<F: Fn(usize, usize) -> (u16, Option<u64>, &'static [u8]) + Sync> Server for Fake<F> {
    fn get(&self, _: &str, from: u64) -> Result<Answer, PatchError> {
        let mut asked = self.asked.lock().unwrap();
        let (status, first_byte, mut body) = (self.answer)(asked.len(), from as usize);
        asked.push(from);
        Ok(Answer { status, first_byte, body: Box::new(move |buffer| Ok(std::io::Read::read(&mut body, buffer)?)) })
    }
}

/// Downloads `FILE` after an earlier run that left `part`, and gives the outcome and where each request began.
fn download(
    part: &[u8],
    answer: impl Fn(usize, usize) -> (u16, Option<u64>, &'static [u8]) + Sync,
) -> (Result<(), Cause>, Vec<u64>) {
    let (folder, server) = (tempfile::tempdir().unwrap(), Fake { answer, asked: Mutex::default() });
    let (path, progress) = (folder.path().join("file"), AtomicU64::new(part.len().min(FILE.len()) as u64));
    fs::write(part_of(&path), part).unwrap();
    let job = Job { server: &server, retries: 2, pause: Duration::ZERO, cancelled: &false.into(), progress: &progress };
    let outcome = job.download(Hash::of(FILE), FILE.len() as u64, &path).map_err(|error| error.cause);
    assert_eq!(fs::read(&path).ok().as_deref(), outcome.is_ok().then_some(FILE));
    assert!(outcome.is_err() || progress.into_inner() == FILE.len() as u64);
    (outcome, server.asked.into_inner().unwrap())
}

fn in_part(_: usize, from: usize) -> (u16, Option<u64>, &'static [u8]) {
    (206, Some(from as u64), &FILE[from..])
}

#[test]
fn a_download_goes_on_for_as_long_as_each_try_brings_something() {
    let one_byte = |_, from: usize| (206, Some(from as u64), &FILE[from..=from]);
    assert_eq!(download(b"", one_byte), (Ok(()), (0..10).collect()));
    assert_eq!(download(b"", |_, _| (200, Some(0), &FILE[..4])), (Err(Cause::Network), vec![0, 4, 4, 4]));
}

#[test]
fn what_an_earlier_run_left_is_used_if_it_is_right() {
    assert_eq!(download(b"0123", in_part), (Ok(()), vec![4]));
    assert_eq!(download(FILE, in_part), (Ok(()), vec![]));
    assert_eq!(download(b"01xx", in_part), (Ok(()), vec![4, 0]));
    assert_eq!(download(b"0123456789 and more", in_part), (Ok(()), vec![0]));
}

#[test]
fn a_server_may_ignore_ranges_or_get_them_wrong() {
    assert_eq!(download(b"0123", |_, _| (200, Some(0), FILE)), (Ok(()), vec![4]));
    for (status, first_byte) in [(416, None), (206, None), (206, Some(6))] {
        let answer = |_, from| if from == 0 { (200, Some(0), FILE) } else { (status, first_byte, &FILE[6..]) };
        assert_eq!(download(b"0123", answer), (Ok(()), vec![4, 0]));
    }
}

#[test]
fn only_what_may_pass_is_tried_again() {
    let busy_at_first = |count, from| if count < 2 { (503, None, &[][..]) } else { in_part(count, from) };
    assert_eq!(download(b"", busy_at_first), (Ok(()), vec![0, 0, 0]));
    assert_eq!(download(b"", |_, _| (404, None, b"")), (Err(Cause::Server), vec![0]));
    assert_eq!(download(b"", |_, _| (200, Some(0), b"a page that is too long")), (Err(Cause::Hash), vec![0]));
}
