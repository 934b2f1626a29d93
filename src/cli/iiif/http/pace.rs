//! How fast one server may be asked, and when it counts as down.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// The time between requests, once a server has said that it is busy. It shrinks again with each answer.
const FIRST_GAP: Duration = Duration::from_millis(50);
const LONGEST_GAP: Duration = Duration::from_secs(5);

/// A server is given up once the failures since its last good answer weigh this much.
const MOST_TROUBLE: u32 = 30;

#[derive(Default)]
pub struct Pace(Mutex<State>);

#[derive(Default)]
struct State {
    not_before: Option<Instant>,
    gap: Duration,
    trouble: u32,
    /// Why it is no longer asked.
    given_up: Option<String>,
}

impl Pace {
    /// Sleeps until the server may be asked. Fails with the cause if it has been given up.
    pub fn wait(&self) -> Result<(), String> {
        loop {
            let (mut state, now) = (self.state(), Instant::now());
            if let Some(cause) = &state.given_up {
                return Err(cause.clone());
            }
            let Some(time) = state.not_before.filter(|&time| time > now) else {
                state.not_before = Some(now + state.gap);
                return Ok(());
            };
            drop(state);
            std::thread::sleep(time - now);
        }
    }

    pub fn answered(&self) {
        let mut state = self.state();
        (state.trouble, state.gap) = (0, state.gap * 7 / 8);
    }

    /// Holds back all requests for a while, and spaces them out after that.
    pub fn pause(&self, pause: Duration) {
        let mut state = self.state();
        state.not_before = state.not_before.max(Some(Instant::now() + pause));
        state.gap = (state.gap * 3 / 2).clamp(FIRST_GAP, LONGEST_GAP);
    }

    /// Notes a request that has failed for good. One that got no answer at all weighs more, since
    /// an error may be one picture's.
    pub fn failed(&self, cause: String, is_silent: bool) {
        let mut state = self.state();
        state.trouble += if is_silent { MOST_TROUBLE / 6 } else { 1 };
        if state.trouble >= MOST_TROUBLE {
            state.given_up = Some(cause);
        }
    }

    pub fn give_up(&self, cause: String) {
        self.state().given_up = Some(cause);
    }

    pub fn given_up(&self) -> Option<String> {
        self.state().given_up.clone()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
