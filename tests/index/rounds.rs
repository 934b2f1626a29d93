//! A search that is fed many batches.

use std::cell::RefCell;

use patchfind::index::{Next, Observer, Query, QueryError, Results, Subject};
use patchfind::method::{Options, Spec};
use pollster::block_on;

use crate::{index_of, numbered, picture};

#[test]
fn the_best_few_are_the_start_of_the_whole_ranking() {
    let index = index_of(&Spec::defaults(), numbered(900), 60);
    let other = picture(99);
    // A method that finds ranks only the pictures that it has verified.
    for spec in Spec::defaults().into_iter().filter(|spec| !spec.about().finds) {
        for subject in [Subject::Picture(&other), Subject::Path("1/0500.jpg")] {
            let rank = |top| {
                let options = Options { top, ..Options::default() };
                block_on(index.rank(&Query { method: Some(spec), options, ..Query::like(subject) }))
                    .unwrap()
            };
            let all = rank(usize::MAX);
            assert_eq!(all.len(), 900, "{spec}");
            assert_eq!(rank(20), all[..20], "{spec}");
        }
    }
}

#[test]
fn a_picture_can_be_left_out() {
    let index = index_of(&Spec::defaults(), numbered(5), 5);
    for spec in Spec::defaults() {
        let query =
            Query { method: Some(spec), without: &[2], ..Query::like(Subject::Path("0/0002.jpg")) };
        let hits = block_on(index.rank(&query)).unwrap();
        assert!(hits.len() == 4 || spec.about().finds, "{spec}");
        assert!(hits.iter().all(|hit| hit.picture != 2), "{spec}");
    }
}

struct Scripted {
    next: Next,
    fractions: RefCell<Vec<f64>>,
}

impl Observer for Scripted {
    async fn after_batch(&self, _waits: bool) -> Next {
        self.next
    }

    fn provisional(&self, results: Results, fraction: f64) {
        assert_eq!(results.matches.len(), 20);
        self.fractions.borrow_mut().push(fraction);
    }
}

#[test]
fn an_observer_gets_matches_as_batches_arrive_and_can_cancel() {
    let index = index_of(&["primitive".parse().unwrap()], numbered(900), 3);
    let query = Query::like(Subject::Path("0/0001.jpg"));
    let mut observer = Scripted { next: Next::Report, fractions: RefCell::default() };
    let results = block_on(index.search_observed(&query, &observer)).unwrap();
    assert_eq!(results, block_on(index.search(&query)).unwrap());
    assert!(
        matches!(observer.fractions.borrow()[..], [first, _, 1.0] if first < 0.5),
        "{:?}",
        observer.fractions
    );

    observer.next = Next::Cancel;
    assert!(matches!(
        block_on(index.search_observed(&query, &observer)),
        Err(QueryError::Cancelled)
    ));
}

#[test]
fn progress_never_falls_while_the_default_search_runs_its_methods() {
    let index = index_of(&Spec::default_searches(), numbered(900), 60);
    let observer = Scripted { next: Next::Report, fractions: RefCell::default() };
    let other = picture(99);
    block_on(index.search_observed(&Query::like(Subject::Picture(&other)), &observer)).unwrap();
    let fractions = observer.fractions.into_inner();
    assert!(fractions.is_sorted() && fractions.len() > 3, "{fractions:?}");
    assert!(fractions[0] < 0.5 && fractions[fractions.len() - 1] > 0.8, "{fractions:?}");
}
