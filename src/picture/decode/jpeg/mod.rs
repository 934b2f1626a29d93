//! JPEG: which of two libraries reads a file.

#[cfg(feature = "rare-formats")]
mod odd_sampling;
mod segments;
#[cfg(feature = "jpeg")]
mod usual;

use std::sync::Arc;

use crate::picture::decoder::{Decoder, Fault};

pub fn decoder_for(bytes: &[u8]) -> Result<Arc<dyn Decoder>, Fault> {
    match segments::has_odd_sampling(bytes) {
        #[cfg(feature = "jpeg")]
        false => Ok(Arc::new(usual::Jpeg)),
        #[cfg(feature = "rare-formats")]
        true => Ok(Arc::new(odd_sampling::Jpeg)),
        #[allow(unreachable_patterns, reason = "only with both features")]
        _ => Err(Fault::NoDecoder),
    }
}
