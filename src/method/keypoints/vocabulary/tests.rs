use super::*;
use crate::imaging::testing::seeded;

/// Descriptors around forty prototypes.
fn sample() -> Vec<Descriptor> {
    let prototype = |seed: u64| {
        let mut rng = seeded(seed);
        from_fn(|_| rng.u8(3..13))
    };
    (0..2000).map(|at| disturbed(&prototype(at % 40), 100 + at, 3)).collect()
}

fn disturbed(descriptor: &Descriptor, seed: u64, by: i8) -> Descriptor {
    let mut rng = seeded(seed);
    descriptor.map(|number| number.saturating_add_signed(rng.i8(-by..=by)))
}

#[test]
fn another_photograph_of_a_feature_has_a_likely_word_and_nearer_signs_than_any_other() {
    let (sample, buffer) = (sample(), &mut Vec::new());
    let vocabulary = Vocabulary::new(&StoredVocabulary::fit(&sample, 8)).unwrap();
    let stored: Vec<_> = sample[..200].iter().map(|it| vocabulary.embed(it, buffer)).collect();
    for (number, embedding) in stored.iter().enumerate() {
        let again = vocabulary.embed(&disturbed(&sample[number], number as u64, 1), buffer);
        let (word, likely) =
            (vocabulary.word(embedding, buffer), vocabulary.likely_words(&again, buffer));
        assert!(likely.iter().any(|it| it.0 == word));
        assert!(likely.iter().map(|it| it.1).sum::<f32>() < 1.001);

        let residual = vocabulary.residual(embedding, word).bits;
        assert!(
            residual <= u32::MAX.into()
                && vocabulary.residual(&again, word).distance(residual) < 18
        );
        let signature = again.signature();
        let nearest = (0..200).min_by_key(|&at| signature.distance(stored[at].signature().bits));
        assert_eq!(nearest, Some(number));
    }
}

#[test]
fn a_word_that_half_of_all_features_have_is_not_listed() {
    let (mut sample, buffer) = (sample(), &mut Vec::new());
    sample.extend([[7; DIMENSIONS]; 2000]);
    let vocabulary = Vocabulary::new(&StoredVocabulary::fit(&sample, 8)).unwrap();
    let mut is_listed = |at: usize| {
        let embedding = vocabulary.embed(&sample[at], buffer);
        vocabulary.is_listed(vocabulary.word(&embedding, buffer))
    };
    assert!(!is_listed(3000) && (0..40).filter(|&at| is_listed(at)).count() > 30);
}

#[test]
fn any_sample_gives_a_vocabulary_and_a_forged_one_is_refused() {
    for sample in [&[][..], &[[0; DIMENSIONS]], &[[15; DIMENSIONS]; 3]] {
        let vocabulary = Vocabulary::new(&StoredVocabulary::fit(sample, 5)).unwrap();
        let embedding = vocabulary.embed(&[9; DIMENSIONS], &mut Vec::new());
        assert!(!vocabulary.likely_words(&embedding, &mut Vec::new()).is_empty());
    }
    let forgeries: [fn(&mut StoredVocabulary); 3] = [
        |it| it.weights.truncate(9),
        |it| it.centroids[1].clear(),
        |it| it.centroids[0][0][0] = i16::MIN,
    ];
    for forge in forgeries {
        let mut stored = StoredVocabulary::fit(&[], 1);
        forge(&mut stored);
        assert!(Vocabulary::new(&stored).is_err());
    }
}
