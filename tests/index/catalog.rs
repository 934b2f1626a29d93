//! Listing and finding pictures in a catalog of many blocks.

use patchfind::index::{
    Description, Details, Facet, Field, FieldKind, Filter, Hash, Index, QueryError,
};
use pollster::block_on;
use proptest::collection::{btree_map, vec};
use proptest::option::of;
use proptest::prelude::*;

use crate::{catalog_of, index_of, numbered};

#[test]
fn pictures_are_found_listed_and_counted_across_blocks() {
    let paths = numbered(1000);
    let index = index_of(&["global:lbp".parse().unwrap()], paths.clone(), 1);
    for path in &paths {
        assert_eq!(&block_on(index.item(path)).unwrap().path, path);
    }
    for path in ["", "0/0255.jpg ", "z"] {
        assert!(matches!(block_on(index.item(path)), Err(QueryError::UnknownPath(_))));
    }

    let page = |filter: &Filter, offset| {
        let listing = block_on(index.list(filter, offset, 300)).unwrap();
        (listing.total, listing.items.into_iter().map(|item| item.path).collect::<Vec<_>>())
    };
    assert_eq!(page(&Filter::default(), 250), (1000, paths[250..550].to_vec()));
    assert_eq!(page(&Filter::default(), 1000), (1000, vec![]));
    let folder = Filter { folder: Some("1".into()), ..Filter::default() };
    assert_eq!(page(&folder, 200), (400, paths[600..800].to_vec()));
    assert_eq!(page(&Filter { words: Some(" JPG  0777".into()), ..folder }, 0).1, ["1/0777.jpg"]);

    let folders = [("0", 400), ("1", 400), ("2", 200)]
        .map(|(name, count)| Facet { name: name.into(), count });
    assert_eq!(block_on(index.facets(usize::MAX)).unwrap().folders, folders);
}

fn tagged(tags: &[&str]) -> Details {
    Details { tags: tags.iter().map(|&tag| tag.into()).collect(), ..Details::default() }
}

#[test]
fn a_limit_keeps_the_largest_folders_and_tags_in_order_of_name() {
    let picture = |number: u32| {
        let size = number.isqrt();
        (format!("{size:02}/{number:04}"), tagged(&[&format!("{:02}", 99 - size), "all"]))
    };
    let index = block_on(Index::open(catalog_of((0..2500).map(picture)))).unwrap();
    let facets = block_on(index.facets(2)).unwrap();
    let facet = |(name, count): (&str, u32)| Facet { name: name.into(), count };
    assert_eq!(facets.folders, [("48", 97), ("49", 99)].map(facet));
    assert_eq!(facets.tags, [("50", 99), ("all", 2500)].map(facet));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    /// The characters around `/` are those that could fall in a folder's range by mistake.
    #[test]
    fn a_filter_passes_the_pictures_that_meet_its_conditions(
        pictures in btree_map("(([a.]{1,2}|[.0]{1,2})/){0,2}[ab]{1,6}", (of("[abж ]{0,12}"), vec("[xy]{1,2}", 0..3)), 1..400),
        filters in vec((of("[a.0]{1,2}(/a)?"), of("[xy]{1,2}"), of("[abжx]{1,4}( [ab]{1,3})?")), 20),
    ) {
        let pictures = Vec::from_iter(pictures.into_iter().map(|(path, (title, tags))| {
            (path, Details { title, tags, ..Details::default() })
        }));
        let index = block_on(Index::open(catalog_of(pictures.clone()))).unwrap();
        for (folder, tag, words) in filters {
            let passes = |(path, details): &&(String, Details)| {
                let text = [path].into_iter().chain(&details.title).chain(&details.tags);
                let own = Vec::from_iter(text.flat_map(|it| it.split([' ', '/', '.'])));
                folder.iter().all(|folder| path.starts_with(&format!("{folder}/")))
                    && tag.iter().all(|tag| details.tags.contains(tag))
                    && words.iter().flat_map(|it| it.split(' ')).all(|word| own.iter().any(|it| it.starts_with(word)))
            };
            let expected = Vec::from_iter(pictures.iter().filter(passes).map(|(path, _)| path));
            let filter = Filter { folder, tag, words, facets: Vec::new() };
            let items = block_on(index.list(&filter, 0, usize::MAX)).unwrap().items;
            prop_assert_eq!(Vec::from_iter(items.iter().map(|it| &it.path)), expected, "{:?}", filter);
        }
    }
}

#[test]
fn the_views_of_an_item_are_the_pictures_with_its_link() {
    let picture = |number: u32| {
        let url = (number > 0).then(|| format!("item/{}", number % 400));
        (format!("{number:04}"), Details { url, ..tagged(&["all"]) })
    };
    let index = block_on(Index::open(catalog_of((0..1000).map(picture)))).unwrap();
    let views = |path, limit| {
        Vec::from_iter(block_on(index.views(path, limit)).unwrap().into_iter().map(|it| it.path))
    };
    assert_eq!(views("0407", 9), ["0007", "0407", "0807"]);
    assert_eq!(views("0407", 2), ["0007", "0407"]);
    assert_eq!(views("0000", 9), ["0000"]);
    assert_eq!(block_on(index.facets(9)).unwrap().tags.len(), 1);
}

#[test]
fn a_group_goes_before_a_link() {
    let picture = |(number, group): (u8, Option<&[u8]>)| {
        let details =
            Details { url: Some("home".into()), group: group.map(Hash::of), ..Details::default() };
        (number.to_string(), details)
    };
    let groups = [Some(&b"a"[..]), None, Some(b"b"), Some(b"a"), None];
    let index = block_on(Index::open(catalog_of((0..).zip(groups).map(picture)))).unwrap();
    let views = |path| {
        String::from_iter(block_on(index.views(path, 9)).unwrap().into_iter().map(|it| it.path))
    };
    assert_eq!(["0", "1", "2"].map(views), ["03", "14", "2"]);
}

#[test]
fn fields_come_back_and_facets_filter_and_are_counted() {
    let field =
        |name: &str, value: String, kind| Field { name: name.into(), values: vec![value], kind };
    let fields = |number: u32| match number {
        0 => Vec::new(),
        _ => vec![
            field("Decade", format!("{}0s", 190 + number % 3), FieldKind::Facet),
            field("Side", ["Back", "Front"][number as usize % 2].into(), FieldKind::Facet),
            field("Note", format!("torn{number}"), FieldKind::Text),
            field("Rights", format!("Archive {}", number.ilog10()), FieldKind::Credit),
        ],
    };
    let picture =
        |it| (format!("{it:04}"), Description { details: tagged(&["Old"]), fields: fields(it) });
    let index = block_on(Index::open(catalog_of((0..1500).map(picture)))).unwrap();
    for number in [0, 1, 1499] {
        assert_eq!(block_on(index.fields(&format!("{number:04}"))).unwrap(), fields(number));
    }
    assert_eq!(index.manifest().credits(), ["Archive 2", "Archive 3", "Archive 1"]);

    let facets = block_on(index.facets(1)).unwrap().fields;
    let largest = facets.iter().map(|it| (&*it.name, &*it.values[0].name, it.values[0].count));
    assert!(largest.eq([("Decade", "1910s", 500), ("Side", "Front", 750)]));
    let total = |facets: &[(&str, &str)], words: &str| {
        let facets = facets.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let filter =
            Filter { facets, tag: Some("OLD".into()), words: Some(words.into()), folder: None };
        block_on(index.list(&filter, 0, 1)).unwrap().total
    };
    assert_eq!(total(&[("decade", "1910S"), ("Side", "front")], ""), 250);
    assert_eq!(total(&[("Side", ""), ("Side", "Back")], "torn14 19"), 56);
    assert_eq!([total(&[("Note", "torn1")], ""), total(&[], "archive")], [0, 0]);
}
