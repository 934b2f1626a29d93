//! A picture, held by JavaScript between searches.

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::error::Error;
#[cfg(feature = "engine")]
use super::foreign::{Foreign, Owned};
use crate::picture::{self, Limits};

/// The pictures in one file.
#[wasm_bindgen]
pub struct Pages(picture::Pages);

#[wasm_bindgen]
impl Pages {
    /// Opens the bytes of a file.
    pub fn open(bytes: Vec<u8>) -> Result<Self, Error> {
        Ok(Self(picture::Pages::open(bytes, Limits::default())?))
    }

    /// At least one.
    #[wasm_bindgen(getter)]
    pub fn count(&self) -> usize {
        self.0.count()
    }

    /// The page at `index`, counted from 0. It may outlive this.
    pub fn picture(&self, index: usize) -> Result<Picture, Error> {
        Ok(Picture(Rc::new(self.0.picture(index)?)))
    }
}

/// An opened picture.
#[wasm_bindgen]
pub struct Picture(pub(super) Rc<picture::Picture>);

#[wasm_bindgen]
impl Picture {
    /// The width of the upright original.
    #[wasm_bindgen(getter)]
    pub fn width(&self) -> u32 {
        self.0.size().width
    }

    /// The height of the upright original.
    #[wasm_bindgen(getter)]
    pub fn height(&self) -> u32 {
        self.0.size().height
    }
}

#[cfg(not(feature = "engine"))]
#[wasm_bindgen]
impl Picture {
    /// Decodes what most searches need, so that a fault in the file shows.
    pub fn decode(&self) -> Result<(), Error> {
        Ok(self.0.decode()?)
    }

    /// All its pixels as upright sRGB, with each side halved 0 to 3 times.
    pub fn halved(&self, times: u8) -> Result<js_sys::Uint8Array, Error> {
        Ok(self.0.halved(times)?.as_raw().as_slice().into())
    }
}

#[cfg(feature = "engine")]
#[wasm_bindgen]
impl Picture {
    /// Takes over a picture that another module has decoded.
    pub fn relayed(foreign: Foreign, width: u32, height: u32) -> Self {
        let foreign = Owned(foreign);
        let relay = move |times| foreign.halved(times);
        Self(Rc::new(picture::Picture::relayed((width, height).into(), relay)))
    }

    /// Makes this fresh copy answer for a larger original.
    #[wasm_bindgen(js_name = standingInFor)]
    pub fn standing_in_for(self, width: u32, height: u32) -> Self {
        let copy = Rc::into_inner(self.0).expect("no query holds the picture yet");
        Self(Rc::new(copy.standing_in_for((width, height).into())))
    }

    /// A JPEG to show.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn preview(&self, long_side: u32) -> Result<Vec<u8>, Error> {
        Ok(crate::index::preview(&self.0, long_side)?)
    }
}
