//! A set of pictures in few bytes: never more than a bit a picture, and a few for a long run.
//!
//! Frozen: a change needs a new version of the container.

/// The first byte of a set, which says what the rest is.
const RUNS: u8 = 0;
const BITS: u8 = 1;

/// Writes numbers that are in rising order, in the shorter of two forms.
pub fn write(numbers: &[u32]) -> Vec<u8> {
    let (mut runs, mut end) = (vec![RUNS], 0);
    for run in numbers.chunk_by(|&before, &after| before + 1 == after) {
        let (gap, is_long) = (run[0] - end, run.len() > 1);
        let length = is_long.then_some(run.len() as u32);
        for number in [gap << 1 | u32::from(is_long)].into_iter().chain(length) {
            postcard::to_extend(&number, &mut runs).expect("a number is plain data");
        }
        end = run[0] + run.len() as u32;
    }
    let length = 1 + end.div_ceil(8) as usize;
    if runs.len() <= length {
        return runs;
    }
    let mut bits = vec![0; length];
    bits[0] = BITS;
    numbers.iter().for_each(|number| bits[1 + (number / 8) as usize] |= 1 << (number % 8));
    bits
}

/// Marks the members of a set. `None` if it is malformed, or has a number past the end.
pub fn mark(set: &[u8], members: &mut [bool]) -> Option<()> {
    match set.split_first()? {
        (&RUNS, mut rest) => {
            let mut unread = members;
            while !rest.is_empty() {
                let (token, mut length): (usize, usize);
                ((token, rest), length) = (postcard::take_from_bytes(rest).ok()?, 1);
                if token & 1 == 1 {
                    (length, rest) = postcard::take_from_bytes(rest).ok()?;
                }
                let run;
                (run, unread) = unread.get_mut(token >> 1..)?.split_at_mut_checked(length)?;
                run.fill(true);
            }
        }
        (&BITS, bits) => {
            for number in (0..bits.len() * 8).filter(|at| bits[at / 8] >> (at % 8) & 1 == 1) {
                *members.get_mut(number)? = true;
            }
        }
        _ => return None,
    }
    Some(())
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_set_comes_back_from_a_bit_a_picture_at_most(
            draws in vec(any::<u8>(), 1..900),
            density: u8,
        ) {
            let members = Vec::from_iter(draws.iter().map(|&draw| draw <= density));
            let numbers = Vec::from_iter((0..members.len() as u32).filter(|&at| members[at as usize]));
            let (set, mut read) = (write(&numbers), vec![false; members.len()]);
            prop_assert!(set.len() <= 1 + members.len().div_ceil(8));
            prop_assert_eq!(mark(&set, &mut read), Some(()));
            prop_assert_eq!(&read, &members);
            if let Some(&last) = numbers.last() {
                prop_assert_eq!(mark(&set, &mut read[..last as usize]), None);
            }
        }
    }

    #[test]
    fn all_of_a_million_take_a_few_bytes() {
        assert_eq!(write(&Vec::from_iter(0..1_000_000)).len(), 5);
    }
}
