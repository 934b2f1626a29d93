//! Seeded choices that come out the same on 32-bit and 64-bit machines.

use fastrand::Rng;

pub trait Chance {
    fn below(&mut self, end: usize) -> usize;
    fn between(&mut self, low: f32, high: f32) -> f32;
    fn odds(&mut self, probability: f32) -> bool;

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Any index below `end` but `taken`.
    fn other_than(&mut self, taken: usize, end: usize) -> usize {
        (taken + 1 + self.below(end - 1)) % end
    }
}

impl Chance for Rng {
    fn below(&mut self, end: usize) -> usize {
        self.u32(..end as u32) as usize
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.f32()
    }

    fn odds(&mut self, probability: f32) -> bool {
        self.f32() < probability
    }
}

/// Goes round the choices, so that each is used as often as the others.
pub fn in_turn<T: Copy>(choices: &[T], number: usize) -> T {
    choices[number % choices.len()]
}
