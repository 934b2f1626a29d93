//! The rules by which every method reads an example.

use std::borrow::Cow;

use image::RgbImage;

use super::MethodError;
use crate::geometry::{Rect, Size};
use crate::picture::Orientation;

/// Refuses a region that is under `least_side` pixels either way, unless its picture is too.
pub fn check_region(region: Rect, picture: Size, least_side: u32) -> Result<(), MethodError> {
    let smallest = Size::new(least_side.min(picture.width), least_side.min(picture.height));
    if region.width < smallest.width || region.height < smallest.height {
        return Err(MethodError::RegionTooSmall { size: region.size(), smallest });
    }
    Ok(())
}

/// The picture as it is, and if `turned`, in its seven other orientations.
pub fn orientations(pixels: &RgbImage, turned: bool) -> impl Iterator<Item = Cow<'_, RgbImage>> {
    (1..=if turned { 8 } else { 1 }).map(|tag| match Orientation::from_tag(tag) {
        Orientation::UPRIGHT => Cow::Borrowed(pixels),
        other => Cow::Owned(other.turn(pixels)),
    })
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_region_may_be_narrow_only_where_its_picture_is() {
        let check =
            |width, height| check_region(Rect::new(0, 0, width, height), Size::new(99, 5), 8);
        assert!(check(8, 5).is_ok());
        for refused in [check(7, 5), check(8, 4)] {
            let Err(MethodError::RegionTooSmall { smallest, .. }) = refused else { panic!() };
            assert_eq!(smallest, Size::new(8, 5));
        }
    }

    #[test]
    fn a_turned_example_has_eight_orientations_and_the_upright_one_first() {
        let pixels = RgbImage::from_fn(3, 2, |x, y| [x as u8, y as u8, 0].into());
        let all = |turned| orientations(&pixels, turned).map(|it| it.to_vec()).collect::<Vec<_>>();
        assert_eq!(all(false), [pixels.to_vec()]);
        assert_eq!(all(true)[0], pixels.to_vec());
        assert_eq!(BTreeSet::from_iter(all(true)).len(), 8);
    }
}
