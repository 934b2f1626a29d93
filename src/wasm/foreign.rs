//! A picture that stays in the module that decodes it.

use wasm_bindgen::prelude::*;

use crate::picture::PictureError;

#[wasm_bindgen]
extern "C" {
    /// A `Picture` of another module.
    #[wasm_bindgen(typescript_type = "{ halved(times: number): Uint8Array; free(): void }")]
    pub type Foreign;

    #[wasm_bindgen(method, catch)]
    fn halved(this: &Foreign, times: u8) -> Result<Vec<u8>, JsValue>;

    #[wasm_bindgen(method, catch)]
    fn free(this: &Foreign) -> Result<(), JsValue>;
}

/// Frees a foreign picture when it is dropped, long before the garbage collector would.
pub struct Owned(pub Foreign);

impl Owned {
    /// The file has been decoded once, so what can still fail is the room for more of its detail.
    pub fn halved(&self, times: u8) -> Result<Vec<u8>, PictureError> {
        self.0.halved(times).map_err(|_| PictureError::OutOfMemory)
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        _ = self.0.free();
    }
}
