//! A file taken apart into its compressed packets, each with the frame at which it starts. That gives
//! the exact length without decoding, and makes seeking exact in every format.

use std::io::{Cursor, ErrorKind};

use symphonia::core::codecs::{CODEC_TYPE_MP3, CodecParameters, Decoder, DecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatOptions, FormatReader, Packet};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};
use symphonia::default::{get_codecs, get_probe};

use super::{MAX_RATE, SoundError};

/// Encoders differ on whether an MP3's stated length counts its first and last packets.
const MP3_SLACK_FRAMES: usize = 2 * 1152;
/// A WAV that was written to a pipe states a size of 2 or 4 GB, which is far over the limit for a file.
const PIPED_WAV_BYTES: u64 = 1 << 30;
const ID3V1_BYTES: usize = 128;

pub(super) struct Packets {
    pub parameters: CodecParameters,
    pub rate: u32,
    /// In frames. The last packets may have padding beyond it.
    pub length: usize,
    pub list: Vec<Packet>,
    /// The first frame of each packet, and then the end of the last.
    pub starts: Vec<usize>,
}

impl From<Error> for SoundError {
    fn from(error: Error) -> Self {
        match error {
            Error::DecodeError(why) | Error::LimitError(why) => Self::Damaged(why.into()),
            Error::ResetRequired => Self::Chained,
            _ => Self::UnknownFormat,
        }
    }
}

impl Packets {
    pub fn read(mut file: Vec<u8>) -> Result<Self, SoundError> {
        let (is_wav, is_ogg) = (file.starts_with(b"RIFF"), file.starts_with(b"OggS"));
        // Some taggers put this on any file, and the FLAC reader would take it for part of the last packet.
        if !is_wav && file.last_chunk::<ID3V1_BYTES>().is_some_and(|tag| tag.starts_with(b"TAG")) {
            file.truncate(file.len() - ID3V1_BYTES);
        }
        // The WAV reader asserts that the rate is not zero.
        if hound::WavReader::new(&file[..]).is_ok_and(|wav| wav.spec().sample_rate == 0) {
            return Err(SoundError::Rate(0));
        }
        let mut container = open(file, is_ogg)?;
        let is_playable = |parameters| get_codecs().make(parameters, &DecoderOptions::default()).is_ok();
        let track = container.tracks().iter().find(|track| is_playable(&track.codec_params));
        let track = track.ok_or(SoundError::UnknownFormat)?.clone();
        let rate = track.codec_params.sample_rate.unwrap_or(0);
        if !(1..=MAX_RATE).contains(&rate) {
            return Err(SoundError::Rate(rate));
        }

        let mut packets = Self { parameters: track.codec_params, rate, length: 0, list: Vec::new(), starts: vec![0] };
        loop {
            match container.next_packet() {
                Ok(packet) if packet.track_id() == track.id => packets.list.push(packet),
                Ok(_) => {}
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => break,
                Err(error) => return Err(error.into()),
            }
        }
        if is_wav {
            packets.measure_last()?;
        }
        for packet in &packets.list {
            packets.length += packet.dur as usize;
            packets.starts.push(packets.length);
        }
        packets.check_length(is_wav, is_ogg)?;
        Ok(packets)
    }

    pub fn decoder(&self) -> Result<Box<dyn Decoder>, SoundError> {
        Ok(get_codecs().make(&self.parameters, &DecoderOptions::default())?)
    }

    /// The last packet of a WAV that ends early still claims its full length.
    fn measure_last(&mut self) -> Result<(), SoundError> {
        let mut decoder = self.decoder()?;
        if let Some(last) = self.list.last_mut() {
            last.dur = decoder.decode(last).map_or(0, |frames| frames.frames() as u64);
        }
        Ok(())
    }

    /// The readers pass over damaged packets and stop where a file is cut off, both without a word.
    fn check_length(&mut self, is_wav: bool, is_ogg: bool) -> Result<(), SoundError> {
        let Some(promised) = self.parameters.n_frames else {
            let is_cut = is_ogg && self.length > 0;
            return if is_cut { Err(SoundError::Damaged("its end is missing".into())) } else { Ok(()) };
        };
        let frame_bytes = self.list.first().map_or(0, |first| first.data.len() as u64 / first.dur.max(1));
        let is_piped = is_wav && promised * frame_bytes >= PIPED_WAV_BYTES;
        let slack = if self.parameters.codec == CODEC_TYPE_MP3 { MP3_SLACK_FRAMES } else { 0 };
        if !is_piped && ((self.length + slack) as u64) < promised {
            return Err(SoundError::Damaged(format!("only {} of its {promised} frames can be read", self.length)));
        }
        // The Ogg reader leaves the padding on a sound short enough for one page, which would break a loop.
        self.length = self.length.min(promised as usize);
        Ok(())
    }
}

fn open(file: Vec<u8>, is_ogg: bool) -> Result<Box<dyn FormatReader>, SoundError> {
    let is_known = [b"RIFF", b"OggS", b"fLaC"].iter().any(|signature| file.starts_with(*signature));
    // An Ogg's length is at its end. The MP3 reader must not seek: it would guess a length, and cut the sound there.
    let file = Cursor::new(file);
    let source: Box<dyn MediaSource> = if is_ogg { Box::new(file) } else { Box::new(ReadOnlySource::new(file)) };
    let stream = MediaSourceStream::new(source, Default::default());
    let options = FormatOptions { enable_gapless: true, ..FormatOptions::default() };
    match get_probe().format(&Default::default(), stream, &options, &Default::default()) {
        Err(Error::IoError(_)) if is_known => Err(SoundError::Damaged("it ends too soon".into())),
        probed => Ok(probed?.format),
    }
}
