//! Colour models: how many channels a pixel has, and what they stand for.

/// What the colour channels mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    Grey,
    Rgb,
    /// As JPEG stores it: 255 is no ink, so that it is white in every model.
    Cmyk,
}

impl Model {
    pub fn channels(self) -> usize {
        match self {
            Self::Grey => 1,
            Self::Rgb => 3,
            Self::Cmyk => 4,
        }
    }
}
