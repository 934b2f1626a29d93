//! Keeps the nearest few of a stream of pictures.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

/// The `capacity` pictures of least distance, each with a `T`. Ties go to the lower number.
pub struct Best<T> {
    capacity: usize,
    worst_first: BinaryHeap<Entry<T>>,
}

/// The places of the `count` largest values, largest first. Ties go to the earlier place.
pub fn largest(values: &[f32], count: usize) -> Vec<usize> {
    let mut best = Best::new(count);
    let mut cutoff = f32::INFINITY;
    for (place, value) in (0..).zip(values) {
        if -value < cutoff {
            best.offer(place, -value, ());
            cutoff = best.cutoff();
        }
    }
    best.sorted().map(|(place, ..)| place as usize).collect()
}

impl<T> Best<T> {
    /// An empty list that keeps at most `capacity` pictures.
    pub fn new(capacity: usize) -> Self {
        Self { capacity, worst_first: BinaryHeap::new() }
    }

    /// The distance beyond which no picture can enter; infinite until the list is full.
    #[inline]
    pub fn cutoff(&self) -> f32 {
        match self.worst_first.peek() {
            Some(worst) if self.worst_first.len() == self.capacity => worst.distance,
            _ => f32::INFINITY,
        }
    }

    /// Keeps the picture if it is among the nearest so far.
    pub fn offer(&mut self, picture: u32, distance: f32, extra: T) {
        let entry = Entry { distance, picture, extra };
        if self.worst_first.len() < self.capacity {
            self.worst_first.push(entry);
        } else if let Some(mut worst) = self.worst_first.peek_mut().filter(|worst| entry < **worst)
        {
            *worst = entry;
        }
    }

    /// The number, distance and extra of each kept picture, nearest first.
    pub fn sorted(&self) -> impl Iterator<Item = (u32, f32, &T)> {
        let entries = crate::order::sorted(&self.worst_first);
        entries.into_iter().map(|entry| (entry.picture, entry.distance, &entry.extra))
    }
}

struct Entry<T> {
    distance: f32,
    picture: u32,
    extra: T,
}

impl<T> Ord for Entry<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.distance.total_cmp(&other.distance).then(self.picture.cmp(&other.picture))
    }
}

impl<T> PartialOrd for Entry<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Entry<T> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<T> Eq for Entry<T> {}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_are_kept_and_ties_go_to_the_lower_number() {
        let mut best = Best::new(3);
        for (picture, distance) in [(7, 2.0), (5, 9.0), (9, 1.0), (8, 2.0), (3, 2.0)] {
            assert_eq!(best.cutoff().is_finite(), [8, 3].contains(&picture));
            best.offer(picture, distance, ());
        }
        assert_eq!(best.sorted().map(|(picture, ..)| picture).collect::<Vec<_>>(), [9, 3, 7]);
        assert_eq!(best.cutoff(), 2.0);
        assert_eq!(largest(&[1.0, 5.0, -2.0, 5.0, 1.0], 3), [1, 3, 0]);
    }
}
