//! A search's memory grows no faster than the records that it compares.

use crate::{Collection, drawing, numbers};

/// The most bytes in use at once, while the first picture finds itself among all of these sizes.
fn peak(method: &str, sizes: impl IntoIterator<Item = (u32, u32)>) -> u64 {
    let pictures: Vec<_> =
        (0..).zip(sizes).map(|(seed, (x, y))| drawing::patchwork(seed, x, y)).collect();
    let (query, collection) = (pictures[0].clone(), Collection::of(pictures, &[method]));
    // The index keeps what it has read, which is no part of a search's own needs.
    collection.like(method, query.clone());
    let search = || assert_eq!(numbers(&collection.like(method, query))[0], 0);
    allocation_counter::measure(search).bytes_max
}

#[test]
fn four_times_the_blocks_or_cells_take_at_most_five_times_the_memory() {
    for [coarse, fine] in [
        ["blocks,size=12,overlap=4", "blocks,size=12,overlap=8"],
        ["primitive,size=12,overlap=4", "primitive,size=12,overlap=8"],
        ["detail,cells=384", "detail,cells=1536"],
    ] {
        let [less, more] = [coarse, fine].map(|method| peak(method, [(240, 160); 2]));
        assert!(more <= 5 * less, "{less} bytes for {coarse}, and {more} for {fine}");
    }
}

#[test]
fn more_shapes_of_picture_take_no_more_memory() {
    let shapes = |count| [(24, 24)].into_iter().chain((0..count).map(|less| (384, 256 - less)));
    let [few, many] = [15, 45].map(|count| peak("primitive,size=5,overlap=2", shapes(count)));
    assert!(many <= few + few / 10, "{few} bytes, and then {many}");
}
