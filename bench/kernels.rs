//! Gives the benchmark's page the descriptors alone, without decoding or searching.
#![cfg(target_arch = "wasm32")]

use image::{GrayImage, RgbImage};
use patchfind::descriptor::Descriptor;
use patchfind::method::{Family, Keypoints};
use patchfind::picture::Picture;
use wasm_bindgen::prelude::*;

/// One picture, in grey and in colour.
#[wasm_bindgen]
pub struct Pixels {
    grey: GrayImage,
    colour: RgbImage,
}

#[wasm_bindgen]
impl Pixels {
    /// Takes a byte a pixel, followed by three bytes a pixel.
    #[wasm_bindgen(constructor)]
    pub fn new(mut bytes: Vec<u8>, width: u32, height: u32) -> Self {
        let colour = bytes.split_off((width * height) as usize);
        Self {
            grey: GrayImage::from_raw(width, height, bytes).unwrap(),
            colour: RgbImage::from_raw(width, height, colour).unwrap(),
        }
    }

    /// The histogram of the named descriptor. Like the peers, it starts from grey if it can.
    pub fn describe(&self, name: &str) -> Vec<f32> {
        let descriptor: Descriptor = name.parse().unwrap();
        match name {
            "correlogram" => descriptor.describe(&self.colour),
            _ => descriptor.describe_grey(&self.grey),
        }
    }

    /// The bytes of the features that `keypoints` takes from it. This starts from colour.
    pub fn keypoints(&self) -> usize {
        let method = Keypoints.method(0).unwrap();
        method.extract(&Picture::from_pixels(self.colour.clone())).unwrap().len()
    }
}

/// The name of every descriptor.
#[wasm_bindgen]
pub fn descriptors() -> Vec<String> {
    Descriptor::all().map(|descriptor| descriptor.to_string()).collect()
}
