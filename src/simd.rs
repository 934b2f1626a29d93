//! Which instruction set the kernels run on, and what its vectors lack.

use fearless_simd::{Level, prelude::*};

/// The sum of each four neighbouring lanes, as (a + b) + (c + d) on every instruction set.
#[inline(always)]
pub fn sum_fours<S: Simd, V>(lanes: V) -> <V::Split as SimdSplit<S>>::Split
where
    V: SimdSplit<S, Split: SimdSplit<S>>,
{
    sum_pairs(sum_pairs(lanes))
}

#[inline(always)]
fn sum_pairs<S: Simd, V: SimdSplit<S>>(lanes: V) -> V::Split {
    let (front, back) = lanes.split();
    front.unzip_low(back) + front.unzip_high(back)
}

/// The best instruction set of this machine.
#[cfg(not(test))]
#[inline]
pub fn level() -> Level {
    Level::new()
}

#[cfg(test)]
thread_local! {
    static FORCED: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

/// The instruction set that [`on_each_level`] has chosen, or else the best one.
#[cfg(test)]
pub fn level() -> Level {
    FORCED.get().unwrap_or_else(Level::new)
}

/// Runs a check once for each instruction set that this machine has.
#[cfg(test)]
pub fn on_each_level(mut check: impl FnMut()) {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let levels = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
        best.as_avx512().map(Level::Avx512),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let levels = [Some(best)];
    for level in levels.into_iter().flatten() {
        FORCED.set(Some(level));
        check();
    }
    FORCED.set(None);
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use fearless_simd::{dispatch, u32x16};

    use super::*;

    #[test]
    fn neighbouring_lanes_are_summed_in_fours() {
        let bits = std::array::from_fn(|lane| 1 << lane);
        on_each_level(|| {
            let sums = dispatch!(level(), simd => sum_fours(u32x16::load_array_ref(simd, &bits)).to_array());
            assert_eq!(sums, [0xf, 0xf0, 0xf00, 0xf000]);
        });
    }
}
