//! Writing what is mixed to a WAV file.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use crate::{Frame, SAMPLE_RATE};

/// A WAV file's length is 32 bits, which is a little over six hours of this format.
const MAX_SAMPLES: u32 = 6 * 3600 * SAMPLE_RATE * 2;

/// The recording could not be written in full.
#[derive(Debug, thiserror::Error)]
#[error("cannot write sound to {}: {why}", path.display())]
pub struct RecordError {
    path: PathBuf,
    why: String,
}

pub(crate) struct Recording {
    path: PathBuf,
    /// After a failure, the reason; the file keeps what came before.
    writer: Result<hound::WavWriter<BufWriter<File>>, String>,
}

impl Recording {
    pub fn create(path: &Path) -> Result<Self, RecordError> {
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        match hound::WavWriter::create(path, spec) {
            Ok(writer) => Ok(Self { path: path.into(), writer: Ok(writer) }),
            Err(error) => Err(RecordError { path: path.into(), why: error.to_string() }),
        }
    }

    pub fn write(&mut self, frames: &[Frame]) {
        let Ok(writer) = &mut self.writer else { return };
        if writer.len() >= MAX_SAMPLES {
            self.writer = Err("a WAV file holds only the first 6 hours".into());
            return;
        }
        // The decoders divide by 32768, so 16-bit samples come back unchanged. The cast saturates.
        let mut samples = frames.as_flattened().iter().map(|sample| (sample * 32768.0).round() as i16);
        if let Err(error) = samples.try_for_each(|sample| writer.write_sample(sample)) {
            self.writer = Err(error.to_string());
        }
    }

    pub fn finish(self) -> Result<(), RecordError> {
        let finished = self.writer.and_then(|writer| writer.finalize().map_err(|error| error.to_string()));
        finished.map_err(|why| RecordError { path: self.path, why })
    }
}
