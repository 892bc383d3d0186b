//! The files that a run is asked to leave.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use neap_bindings::Vm;

use super::stats::Report;
use crate::{Engine, Error};

/// How many of the last frames a profile has.
const PROFILED_FRAMES: usize = 3600;

/// Where the results of a run go.
#[derive(Default)]
pub(super) struct Outputs {
    pub screenshot: Option<PathBuf>,
    pub audio: Option<PathBuf>,
    pub stats: Option<PathBuf>,
    pub profile: Option<PathBuf>,
}

impl Outputs {
    /// Switches the profiler on, if a profile is wanted and it is not.
    pub(super) fn keep_profiling(&self, engine: &mut Engine) -> Result<(), Error> {
        self.profile.iter().try_for_each(|_| engine.run(|vm| vm.keep_profiling(PROFILED_FRAMES)))
    }

    /// Fails now, rather than at the end of the run, if a file cannot be written. It changes none of them.
    pub(super) fn check(&self, record: &Option<PathBuf>) -> Result<(), Error> {
        let paths: Vec<&PathBuf> =
            [&self.screenshot, &self.audio, &self.stats, &self.profile, record].into_iter().flatten().collect();
        for (index, path) in paths.iter().enumerate() {
            if paths[..index].contains(path) {
                return Err(Error::Usage(format!("two outputs would both go to {}", path.display())));
            }
            try_writing(path).map_err(|error| Error::Usage(Error::write(path, error).to_string()))?;
        }
        Ok(())
    }
}

fn try_writing(path: &Path) -> io::Result<()> {
    match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => File::create_new(path).and_then(|_| fs::remove_file(path)),
        // Opening a pipe would wait for its reader, and closing it would send that reader away.
        Ok(metadata) if !metadata.is_file() && !metadata.is_dir() => Ok(()),
        _ => File::options().write(true).open(path).map(drop),
    }
}

pub(super) fn save_stats(path: &Path, report: &Report) -> Result<(), Error> {
    let json = serde_json::to_string_pretty(report).map_err(|error| Error::write(path, error))?;
    fs::write(path, json + "\n").map_err(|error| Error::write(path, error))
}

pub(super) fn save_profile(path: &Path, vm: &mut Vm) -> Result<(), Error> {
    let mut file = BufWriter::new(File::create(path).map_err(|error| Error::write(path, error))?);
    vm.write_profile(&mut file).map_err(|error| Error::write(path, error))?;
    file.flush().map_err(|error| Error::write(path, error))
}
