//! Options that several commands share.

use clap::Args;

use crate::geometry::Rect;
use crate::method::{Options, Spec};
use crate::picture::Limits;

/// The long help of every `--method`.
pub fn method_help() -> String {
    let forms = Spec::FAMILIES.iter().map(|about| format!("{}{}", about.name, about.syntax));
    format!("One of:\n  {}", forms.collect::<Vec<_>>().join("\n  "))
}

/// Reads `x,y,width,height`.
pub fn parse_region(text: &str) -> Result<Rect, &'static str> {
    let numbers: Option<Vec<u32>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    let numbers: Option<[u32; 4]> = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers.map(Rect::from).ok_or("a region is four whole numbers, none negative: x,y,width,height")
}

/// How the methods rank.
#[derive(Args)]
pub struct Ranking {
    /// From 0, colour alone, to 1, texture alone
    #[arg(long, value_name = "WEIGHT", default_value_t = Options::default().texture)]
    texture: f32,
    /// Also match mirrored and quarter-turned copies
    #[arg(long)]
    turned: bool,
    /// Do not re-rank the best matches of `similar` by how they resemble each other
    #[arg(long)]
    no_rerank: bool,
}

impl Ranking {
    pub fn options(&self, top: usize) -> Options {
        Options { top, texture: self.texture, turned: self.turned, rerank: !self.no_rerank }
    }
}

/// The largest picture that is read.
#[derive(Args)]
pub struct PictureLimits {
    /// Refuse pictures with more pixels than this
    #[arg(long, value_name = "N", default_value_t = Limits::default().pixels)]
    max_pixels: u64,
    /// Refuse files with more bytes than this
    #[arg(long, value_name = "N", default_value_t = Limits::default().bytes)]
    max_bytes: u64,
}

impl PictureLimits {
    pub fn limits(&self) -> Limits {
        Limits { pixels: self.max_pixels, bytes: self.max_bytes }
    }
}
