//! One example of a query, in every form that a picture may show it.

use image::RgbImage;

use super::pyramid::Pyramid;
use super::template::Template;
use super::whole_picture::WholePicture;
use crate::geometry::Rect;
use crate::method::detail::features::working_side;
use crate::method::detail::parameters::query::{LARGEST_CONTENT, SMALLEST_REGION};
use crate::method::detail::window::Balance;
use crate::method::example::{check_region, orientations};
use crate::method::{Example, Malformed, MethodError, Options, Subject, border};

/// An example, ready to be compared.
pub struct QueryImage {
    /// The example without and with its margin, each turned and mirrored if the query asks.
    pub variants: Vec<Variant>,
    pub whole: WholePicture,
    pub negative: bool,
}

/// One form of an example.
pub struct Variant {
    pub pyramid: Pyramid,
    /// One for each level that is large enough to have a pattern.
    pub templates: Vec<Template>,
    /// Whether it still has a margin that another variant lacks. It may be part of a picture as it
    /// is, but its mean would match any other picture's margin.
    pub has_margin: bool,
}

impl QueryImage {
    /// For a collection whose pictures have `most_cells` at most.
    pub fn new(
        example: &Example,
        most_cells: usize,
        options: &Options,
    ) -> Result<Self, MethodError> {
        let Subject::Pixels(picture) = example.subject else {
            return Err(Malformed.into());
        };
        let size = picture.size();
        let region = example.region.unwrap_or(Rect::whole(size));
        check_region(region, size, SMALLEST_REGION)?;

        let whole = picture.scaled(working_side(size, most_cells))?;
        let cut = |part: Rect| picture.cut(part, working_side(part.size(), most_cells));
        let balance = Balance::new(options.texture);
        let mut variants = Vec::new();
        let mut add = |pixels: &RgbImage, has_margin: bool| {
            for pixels in orientations(pixels, options.turned) {
                variants.push(Variant::new(Pyramid::new(&pixels, most_cells, balance), has_margin));
            }
        };
        if example.region.is_some() {
            add(&cut(region)?, false);
        } else {
            let content =
                border::content(&whole).share_of(whole.dimensions().into()).in_pixels(size);
            let has_margin = content.iou(region) <= LARGEST_CONTENT;
            if has_margin {
                add(&cut(content)?, false);
            }
            add(&whole, has_margin);
        }
        let whole = WholePicture::new(whole, size, region.share_of(size), most_cells);
        Ok(Self { variants, whole, negative: example.negative })
    }
}

impl Variant {
    fn new(pyramid: Pyramid, has_margin: bool) -> Self {
        let levels = &pyramid.levels;
        let templates =
            (0..levels.len()).filter_map(|level| Template::new(levels, level)).collect();
        Self { pyramid, templates, has_margin }
    }
}
