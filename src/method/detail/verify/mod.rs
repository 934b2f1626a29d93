//! Geometric verification: whether a candidate really shows an example, and exactly where.
//!
//! To [`locate`] the query is to [`correlate`] it with the thumbnail, [`align`] it at
//! the highest peaks, and [`compare`] the two there. A [`copy`] needs only the comparison.

mod align;
mod compare;
mod copy;
mod correlate;
mod locate;
mod scene;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

pub use self::scene::Scene;
use crate::method::detail::query::{Hypothesis, QueryImage};
use crate::method::detail::score::ExampleMatch;
use crate::method::detail::window::Balance;

/// Tests a hypothesis on a scene, and updates the match of the example that it is about.
pub fn verify(
    scene: &Scene,
    hypothesis: Hypothesis,
    examples: &[QueryImage],
    balance: Balance,
    matches: &mut [ExampleMatch],
) {
    match hypothesis {
        Hypothesis::Contains { example, variant } => {
            let variant = &examples[example].variants[variant];
            matches[example].update(locate::locate(scene, variant, balance), variant.has_margin);
        }
        Hypothesis::Copies { example } => {
            matches[example].update(copy::recognise(scene, &examples[example].whole), true);
        }
    }
}
