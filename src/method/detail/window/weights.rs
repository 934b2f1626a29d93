//! How much each channel counts.

use crate::method::detail::features::CHANNELS;
use crate::method::detail::parameters::window::{BRIGHTNESS_WEIGHT, CONTRAST_WEIGHT};

/// The weight of a channel that counts in full.
pub const FULL_WEIGHT: f32 = 16.0;

/// How much colour and texture count, from the query's one control. The greater is 1.
#[derive(Clone, Copy)]
pub struct Balance {
    pub colour: f32,
    pub texture: f32,
}

impl Balance {
    pub fn new(texture: f32) -> Self {
        let share = |part: f32| (2.0 * part).clamp(0.0, 1.0);
        Self { colour: share(1.0 - texture), texture: share(texture) }
    }

    /// Whether colour plays no part, so that light and dark may have changed places too.
    pub fn ignores_colour(self) -> bool {
        self.colour == 0.0
    }

    /// The weights of the coarse and the fine channels, up to [`FULL_WEIGHT`].
    pub fn weights(self) -> [[u16; CHANNELS]; 2] {
        let Self { colour, texture } = self;
        let (brightness, contrast) =
            (BRIGHTNESS_WEIGHT * colour, CONTRAST_WEIGHT * texture * (1.0 + colour));
        let coarse = [brightness, colour, colour, contrast, colour, texture, texture, texture];
        let fine = [texture; CHANNELS];
        [coarse, fine].map(|set| set.map(|weight| (weight * FULL_WEIGHT).round() as u16))
    }
}
