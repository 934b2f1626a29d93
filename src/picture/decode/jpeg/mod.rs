//! JPEG: which of two libraries reads a file.

mod segments;
#[cfg(feature = "rare-formats")]
mod thirds;
#[cfg(feature = "jpeg")]
mod usual;

use std::sync::Arc;

use super::{Decoder, Fault};

pub fn decoder_for(bytes: &[u8]) -> Result<Arc<dyn Decoder>, Fault> {
    match segments::is_sampled_in_thirds(bytes) {
        #[cfg(feature = "jpeg")]
        false => Ok(Arc::new(usual::Jpeg)),
        #[cfg(feature = "rare-formats")]
        true => Ok(Arc::new(thirds::Jpeg)),
        #[allow(unreachable_patterns, reason = "only with both features")]
        _ => Err(Fault::NoDecoder),
    }
}
