//! A method with a keyed table, from its extracts to its matches.

use image::{Rgb, RgbImage};
use pollster::block_on;

use super::{Query, Subject};
use crate::index::{Filter, Index, Memory, Recipe};
use crate::picture::Picture;

/// Two stripes of the 4,096 colours that the method tells apart.
fn stripes(colours: [u32; 2]) -> Picture {
    let colour = |number: u32| Rgb([8, 4, 0].map(|shift| (number >> shift << 4) as u8));
    Picture::from_pixels(RgbImage::from_fn(2, 2, |x, _| colour(colours[x as usize])))
}

/// Each picture shares a colour with the one before, and another with the one after.
fn chain() -> Index<Memory> {
    let recipe = Recipe::new(&["colours".parse().unwrap()], 32, 32).unwrap();
    let picture = |number| {
        let path = format!("{}/{number:04}", number / 1000);
        (path, recipe.extract(&stripes([number, number + 1])).unwrap())
    };
    Memory::index(&recipe, (0..3000).map(picture).collect()).unwrap()
}

#[test]
fn a_search_is_fed_its_lists_and_then_its_records() {
    let index = chain();
    let matches = |query: &Query| {
        let matches = block_on(index.search(query)).unwrap().matches;
        Vec::from_iter(matches.into_iter().map(|it| format!("{} {:.2}", it.path, it.score)))
    };
    let expected = ["2/2000 1.00", "1/1999 0.33", "2/2001 0.33"];
    assert_eq!(matches(&Query::like(Subject::Path("2/2000"))), expected);
    let picture = stripes([2000, 2001]);
    let query = Query::like(Subject::Picture(&picture));
    assert_eq!(matches(&query), expected);

    let filter = Filter { folder: Some("1".into()), ..Filter::default() };
    assert_eq!(matches(&Query { filter, ..query }), expected[1..2]);
    assert_eq!(matches(&Query::like(Subject::Picture(&stripes([4000, 4001])))), [""; 0]);
}
