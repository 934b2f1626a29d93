//! What the shortlist proposes of a picture, and verification tests.

use super::query_image::QueryImage;

/// One way in which a picture may show an example. Both go by their places in the query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    /// It contains this variant of the example.
    Contains { example: usize, variant: usize },
    /// It is a copy of the example's whole picture.
    Copies { example: usize },
}

impl Hypothesis {
    /// All that a query allows. An example's copy comes last, so that its exact area prevails.
    pub fn all(examples: &[QueryImage]) -> Vec<Self> {
        let mut all = Vec::new();
        for (example, image) in examples.iter().enumerate() {
            all.extend(
                (0..image.variants.len()).map(|variant| Self::Contains { example, variant }),
            );
            all.push(Self::Copies { example });
        }
        all
    }
}
