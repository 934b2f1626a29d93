//! Colours, and the named sets of them that materials are made in.

/// sRGB, from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Colour(pub [f32; 3]);

pub const WHITE: Colour = Colour([1.0; 3]);

pub const fn hex(rgb: u32) -> Colour {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Colour([red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0])
}

impl Colour {
    /// Goes towards `other` by `share`, which is held between none and all of the way.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        Self(std::array::from_fn(|channel| {
            self.0[channel] + (other.0[channel] - self.0[channel]) * share
        }))
    }

    /// Lighter by a fraction, or darker if that is negative.
    pub fn lit(self, change: f32) -> Self {
        Self(self.0.map(|channel| channel * (1.0 + change)))
    }

    /// As a glaze looks where it lies thicker, or thinner if `change` is negative: deeper in
    /// hue as well as darker.
    pub fn deepened(self, change: f32) -> Self {
        Self(self.0.map(|channel| channel * (1.0 - change * (1.15 - channel))))
    }
}

/// A name and colours as `0xRRGGBB`. The ground comes first, then the strongest colour.
#[derive(Clone, Copy)]
pub struct Palette(pub &'static str, pub &'static [u32]);

impl Palette {
    pub fn name(self) -> &'static str {
        self.0
    }

    pub fn count(self) -> usize {
        self.1.len()
    }

    /// Past the last colour, the first comes round again.
    pub fn colour(self, index: usize) -> Colour {
        hex(self.1[index % self.count()])
    }
}
