//! Compressions of plain bytes. Each fills its output, and minds no padding after that.

use std::io::{ErrorKind, Read};

use flate2::bufread::ZlibDecoder;
use lzma_rust2::XzReader;
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use weezl::BitOrder;
use weezl::decode::Configuration;

use super::damage::{corrupt, too_short, wrong_size};
use crate::picture::decoder::Fault;

pub fn copy(data: &[u8], output: &mut [u8]) -> Result<(), Fault> {
    output.copy_from_slice(data.get(..output.len()).ok_or_else(too_short)?);
    Ok(())
}

pub fn packbits(mut data: &[u8], mut output: &mut [u8]) -> Result<(), Fault> {
    while !output.is_empty() {
        let code = data.split_off_first().ok_or_else(too_short)?.cast_signed();
        if code == i8::MIN {
            continue;
        }
        let length = (usize::from(code.unsigned_abs()) + 1).min(output.len());
        let run;
        (run, output) = output.split_at_mut(length);
        if code < 0 {
            run.fill(*data.split_off_first().ok_or_else(too_short)?);
        } else {
            run.copy_from_slice(data.split_off(..length).ok_or_else(too_short)?);
        }
    }
    Ok(())
}

pub fn lzw(mut data: &[u8], mut output: &mut [u8]) -> Result<(), Fault> {
    // Before TIFF 6.0, codes were packed as in GIF. The opening clear code tells which it is.
    let configuration = match data {
        [0, second, ..] if second & 1 == 1 => Configuration::new(BitOrder::Lsb, 8),
        _ => Configuration::with_tiff_size_switch(BitOrder::Msb, 8),
    };
    let mut decoder = configuration.with_yield_on_full_buffer(true).build();
    while !output.is_empty() {
        let step = decoder.decode_bytes(data, output);
        (data, output) = (&data[step.consumed_in..], &mut output[step.consumed_out..]);
        if !output.is_empty() {
            step.status.map_err(corrupt)?;
            if step.consumed_in + step.consumed_out == 0 {
                return Err(too_short());
            }
        }
    }
    Ok(())
}

pub fn deflate(data: &[u8], output: &mut [u8]) -> Result<(), Fault> {
    fill(&mut ZlibDecoder::new(data), output)
}

pub fn lzma(data: &[u8], output: &mut [u8]) -> Result<(), Fault> {
    fill(&mut XzReader::new(data, false), output)
}

/// The decoder keeps a frame's output until that ends, so it is stopped past `chunk_bytes`.
pub fn zstandard(mut data: &[u8], output: &mut [u8], chunk_bytes: u64) -> Result<(), Fault> {
    let most = usize::try_from(chunk_bytes).unwrap_or(usize::MAX).max(output.len());
    let mut decoder = FrameDecoder::new();
    decoder.init(&mut data).map_err(corrupt)?;
    let strategy = BlockDecodingStrategy::UptoBytes(most.saturating_add(1));
    let has_ended = decoder.decode_blocks(&mut data, strategy).map_err(corrupt)?;
    if has_ended { fill(&mut decoder, output) } else { Err(wrong_size()) }
}

fn fill(decoder: &mut dyn Read, output: &mut [u8]) -> Result<(), Fault> {
    decoder.read_exact(output).map_err(|error| match error.kind() {
        ErrorKind::UnexpectedEof => too_short(),
        ErrorKind::OutOfMemory => Fault::OutOfMemory,
        _ => corrupt(error),
    })?;
    // One more byte reaches the checksum, which some writers leave out.
    match decoder.read(&mut [0]) {
        Err(error) if error.kind() != ErrorKind::UnexpectedEof => Err(corrupt(error)),
        _ => Ok(()),
    }
}
