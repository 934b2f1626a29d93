//! Re-ranks the best matches by how they resemble each other.
//!
//! Matches of the right kind resemble one another, and a chance match resembles none of them. So
//! each match starts with some relevance, and passes it on to the matches that it and that count
//! each other among their nearest (Zhou and others, 2003).

use fearless_simd::dispatch;

use super::parameters::diffusion::{
    DAMPING, ITERATIONS, LINK_BANDWIDTH, NEIGHBOURS, ONE_SIDED_WEIGHT, START_BANDWIDTH,
};
use super::signature::{QueryVector, Signature, Weights};
use crate::method::best::largest;

/// The relevance of each match, given its signature and its likeness to the query.
pub fn relevance(matches: &[(&Signature, f32)], weights: Weights) -> Vec<f32> {
    let links = links(&cosines(matches, weights));
    let start: Vec<_> = matches
        .iter()
        .map(|(_, likeness)| libm::expf((likeness - 1.0) / START_BANDWIDTH))
        .collect();
    let mut relevance = start.clone();
    for _ in 0..ITERATIONS {
        let mut next = start.clone();
        for &(a, b, strength) in &links {
            next[a] += strength * relevance[b];
            next[b] += strength * relevance[a];
        }
        relevance = next;
    }
    relevance
}

fn cosines(matches: &[(&Signature, f32)], weights: Weights) -> Vec<Vec<f32>> {
    let mut cosines = vec![vec![f32::MIN; matches.len()]; matches.len()];
    dispatch!(crate::simd::level(), simd => {
        for (a, (signature, _)) in matches.iter().enumerate() {
            let query = QueryVector::new(signature, weights);
            for (b, (other, _)) in matches[..a].iter().enumerate() {
                cosines[a][b] = query.cosine(simd, &other.0).min(1.0);
                cosines[b][a] = cosines[a][b];
            }
        }
    });
    cosines
}

/// Each linked pair once, with the share of relevance that crosses the link.
fn links(cosines: &[Vec<f32>]) -> Vec<(usize, usize, f32)> {
    let count = cosines.len();
    let mut asked = vec![vec![0.0_f32; count]; count];
    for (asked, cosines) in asked.iter_mut().zip(cosines) {
        for (rank, other) in (2_u8..).zip(largest(cosines, NEIGHBOURS.min(count - 1))) {
            asked[other] = libm::expf((cosines[other] - 1.0) / LINK_BANDWIDTH) / f32::from(rank);
        }
    }
    let (mut links, mut totals) = (Vec::new(), vec![0.0; count]);
    for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let (there, back) = (asked[a][b], asked[b][a]);
        if there + back > 0.0 {
            let strength = there.min(back) + ONE_SIDED_WEIGHT * there.max(back);
            totals[a] += strength;
            totals[b] += strength;
            links.push((a, b, strength));
        }
    }
    for (a, b, strength) in &mut links {
        *strength *= DAMPING / (totals[*a].sqrt() * totals[*b].sqrt());
    }
    links
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::method::similar::testing::{look_alike, signature};

    #[test]
    fn a_match_among_its_like_overtakes_a_slightly_better_lone_one() {
        let cluster: Vec<_> = (10..40).map(|seed| look_alike(1, seed, 0.4)).collect();
        let lone = signature(2);
        let mut matches = vec![(&lone, 0.75)];
        matches.extend(cluster.iter().map(|signature| (signature, 0.7)));
        let relevance = relevance(&matches, Weights::new(0.5));
        assert!(relevance[1..].iter().all(|&member| member > relevance[0]));
    }

    #[test]
    fn relevance_flows_to_the_neighbours_of_the_best_match() {
        let signatures = [signature(1), look_alike(1, 3, 0.4), signature(2), look_alike(2, 4, 0.4)];
        let matches: Vec<_> = signatures.iter().zip([0.9, 0.5, 0.55, 0.55]).collect();
        assert_eq!(largest(&relevance(&matches, Weights::new(0.5)), 2), [0, 1]);
    }

    #[test]
    fn no_match_or_one_has_no_links() {
        assert!(relevance(&[], Weights::new(0.5)).is_empty());
        assert_eq!(relevance(&[(&signature(1), 1.0)], Weights::new(0.5)), [1.0]);
    }
}
