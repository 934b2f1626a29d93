//! The descriptors, one a file. To add one, write its `DEFINITION` and name its file below.

#[cfg(all(test, not(target_arch = "wasm32")))]
pub mod plain;

use image::RgbImage;

use crate::imaging::Plane;

/// All that there is to know about a descriptor.
pub struct Definition {
    /// What users call it.
    pub name: &'static str,
    /// How many histograms it joins.
    pub parts: usize,
    /// The bins of each.
    pub part_bins: usize,
    /// How it is computed.
    pub recipe: Recipe,
}

/// How a descriptor is computed.
pub enum Recipe {
    /// Each part counts a code that each pixel gets from the grey pixels around it.
    PerPixel {
        /// How far a code looks in each direction.
        margin: u32,
        /// A plane of codes for each part, smaller than the picture by the margin on every side.
        codes: fn(&Plane) -> Vec<Plane>,
    },
    /// The values belong to the picture as a whole.
    Whole(fn(&RgbImage) -> Vec<f32>),
}

macro_rules! catalogue {
    ($($file:ident,)*) => {
        $(pub mod $file;)*

        /// Every descriptor, in the order in which users see them.
        pub const ALL: &[&Definition] = &[$(&$file::DEFINITION),*];
    };
}

catalogue! {
    lbp,
    lbp_256,
    lbp_multi,
    bof_lbp,
    slbp,
    sobel_lbp,
    ltp,
    ldp,
    ltrp,
    ss_3d_ltp,
    correlogram,
    edge_histogram,
}
