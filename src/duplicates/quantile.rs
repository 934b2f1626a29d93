//! The statistic that dust and captions do not move.

/// The value that this share of them are below; zero if there are none.
pub fn quantile(rank: f32, values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<_> = values.collect();
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    *values.select_nth_unstable_by((rank * last as f32) as usize, f32::total_cmp).1
}
