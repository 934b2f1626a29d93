//! Recognises a copy of the picture that an example was taken from.

use fearless_simd::dispatch;

use super::compare::Comparison;
use super::scene::Scene;
use crate::geometry::Size;
use crate::method::detail::parameters::copy::{
    COPY_BOOST, FEWEST_VOTES_AGAINST, PART_RESIDUAL, PART_SURROUND, WHOLE_RESIDUAL,
};
use crate::method::detail::query::WholePicture;
use crate::method::detail::score::Detection;
use crate::simd;

/// The example's part, if the scene is a copy of the whole.
pub fn recognise(scene: &Scene, picture: &WholePicture) -> Option<Detection> {
    dispatch!(simd::level(), simd => picture.distance(simd, scene.grid, scene.cells))?;
    let (ours, theirs) = (picture.thumbnail(), scene.thumbnail());
    let whole = Comparison::between(ours, theirs, false);

    // A catalogue's pictures may be the same but for the very part in question.
    let part = picture.part.in_pixels(Size::new(ours.width as u32, ours.height as u32));
    let around = |from: u32, to: u32, side: usize| {
        (from as usize).saturating_sub(PART_SURROUND)..(to as usize + PART_SURROUND).min(side)
    };
    let columns = around(part.x, part.right(), ours.width);
    let rows = around(part.y, part.bottom(), ours.height);
    let [ours, theirs] = [ours, theirs].map(|plane| plane.part(columns.clone(), rows.clone()));
    let part = Comparison::between(&ours, &theirs, false);
    let differs =
        part.residual > PART_RESIDUAL && part.votes * part.residual > FEWEST_VOTES_AGAINST;

    (whole.residual < WHOLE_RESIDUAL && !differs)
        .then(|| Detection { area: picture.part, evidence: COPY_BOOST * whole.evidence() })
}
