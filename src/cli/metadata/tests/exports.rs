//! What shops and collection sites write, with the columns that their manuals give.

use super::*;

pub const SHOP: Collection =
    Collection::of(&["hood-1.jpg", "hood-2.jpg", "hood-red.jpg", "mug.png", "sizes.jpg"]);

pub const SHOPIFY: &str = "\
Handle,Title,Body (HTML),Vendor,Type,Tags,Published,Option1 Name,Option1 Value,Variant SKU,Variant Price,Image Src,Image Position,Image Alt Text,SEO Title,Variant Image,Cost per item,Status
hoodie,Hoodie,\"<p>Warm.</p>
<img src=\"\"https://cdn.example/s/files/sizes.jpg\"\">\",Mill,Tops,\"wool, Winter\",TRUE,Colour,Blue,H-B,40.00,https://cdn.example/s/files/hood-1.jpg?v=1,1,Front,Buy now,https://cdn.example/s/files/hood-1.jpg?v=1,11.50,active
hoodie,,,,,,,,Red,H-R,40.00,https://cdn.example/s/files/hood-2.jpg?v=2,2,,,https://cdn.example/s/files/hood-red.jpg?v=3,11.50,
hoodie,,,,,,,,,,,https://cdn.example/s/files/sizes.jpg?v=4,3,,,,,
mug,Mug,,Mill,Cups,winter,TRUE,Title,Default Title,M,9.00,https://cdn.example/s/files/mug.png?v=5,1,,,,2.10,active
card,Gift card,,Mill,,,TRUE,Title,Default Title,,10.00,,,,,,,active
";

pub const WOOCOMMERCE: &str = "\u{feff}\
ID,Type,SKU,Name,Published,Description,Regular price,Categories,Tags,Images,Parent,External URL,Position,Attribute 1 name,Attribute 1 value(s)
44,variable,hood,Hoodie,1,Warm.,,\"Clothing > Tops, Sale\",\"wool, Winter\",\"https://shop.example/uploads/2026/12/hood-1.jpg, https://shop.example/uploads/2026/12/hood-2.jpg, https://shop.example/uploads/2026/12/sizes.jpg, https://shop.example/uploads/2026/12/mug.png\",,,0,Colour,\"Blue, Red\"
45,simple,mug,Mug,1,,9,Cups,winter,https://shop.example/uploads/2026/12/mug.png,,,0,,
76,variation,hood-b,Hoodie - Blue,1,,40,,,https://shop.example/uploads/2026/12/hood-1.jpg,hood,,1,Colour,Blue
77,variation,,Hoodie - Red,1,,40,,,https://shop.example/uploads/2026/12/hood-red.jpg,id:44,,2,Colour,Red
";

#[test]
fn shopifys_rows_continue_their_product_under_either_set_of_headings() {
    let newer = [
        ("Handle", "URL handle"),
        ("Image Src", "Product image URL"),
        ("Variant Image", "Variant image URL"),
    ];
    let newer = newer.iter().fold(SHOPIFY.to_owned(), |file, (old, new)| file.replace(old, new));
    for file in [SHOPIFY, &newer, &SHOPIFY.replace("\nhoodie,,", "\n,,")] {
        assert_eq!(
            (&*SHOP.titles(file), &*SHOP.groups(file)),
            ("Hoodie|Hoodie|Hoodie|Mug|Hoodie", "00030")
        );
        let (all, unused) = SHOP.read(file);
        assert!(all.iter().all(|it| it.details.url.is_none()
            && it.details.image.is_none()
            && it.fields.is_empty()));
        assert_eq!(
            (&*all[2].details.tags.join("+"), &*all[3].details.tags[0]),
            ("wool+Winter", "Winter")
        );
        assert_eq!(unused, [""; 0]);
    }
}

#[test]
fn a_shopify_product_has_the_values_of_all_its_variants_and_may_keep_its_pictures_hosted() {
    let options =
        ["--facet=Option1 Value", "--link=/products/{Handle}", "--column=image=Image Src"];
    let (all, _) = SHOP.with(&options).read(SHOPIFY);
    assert_eq!(all[4].fields[0].values, ["Blue", "Red"]);
    assert_eq!(all[2].details.url.as_deref(), Some("/products/hoodie"));
    assert_eq!(all[1].details.image.as_deref(), Some("https://cdn.example/s/files/hood-2.jpg?v=2"));
    assert_eq!(all[2].details.image, None);
}

#[test]
fn woocommerces_variations_join_their_parent_and_a_shared_picture_goes_where_it_is_first() {
    assert_eq!(SHOP.titles(WOOCOMMERCE), "Hoodie|Hoodie|Hoodie - Red|Mug|Hoodie");
    assert_eq!(SHOP.groups(WOOCOMMERCE), "000-0");
    let (all, unused) =
        SHOP.with(&["--link=https://shop.example/?p={ID}", "--facet=Categories"]).read(WOOCOMMERCE);
    assert_eq!(all[2].details.url.as_deref(), Some("https://shop.example/?p=44"));
    assert_eq!(all[2].fields[0].values, ["Clothing > Tops", "Sale"]);
    assert!(
        matches!(&unused[..], [only] if only.ends_with("mug.png` belongs to another item, on line 3"))
    );
}

#[test]
fn identifiers_join_rows_however_they_were_typed_or_converted() {
    assert_eq!(SHOP.groups(SHOPIFY.replacen("\nhoodie,,", "\nHOODIE.,,", 1)), "00030");
    assert_eq!(SHOP.groups(WOOCOMMERCE.replace("\n44,", "\n44.0,")), "000-0");
}

#[test]
fn a_line_break_in_a_row_with_a_list_of_pictures_hides_no_row() {
    for columns_before in 0..8 {
        let (header, commas) = ("x,".repeat(columns_before), ",".repeat(columns_before));
        let file = format!(
            "{header}title,scans\n{commas}\"Two\nlines\",\"a.jpg, b.jpg, c.jpg, d.jpg, e.jpg, f.jpg\"\n"
        );
        assert_eq!(ABC.groups(file), "0000");
    }
}

#[test]
fn woocommerces_line_breaks_part_words() {
    let all =
        SHOP.with(&["--field=Description"]).read(WOOCOMMERCE.replace("Warm.", r"Warm.\nSoft.")).0;
    assert_eq!(all[0].fields[0].values, ["Warm. Soft."]);
}

#[test]
fn the_many_children_of_a_series_are_items_of_their_own() {
    let others = String::from_iter((4..20).map(|id| format!("{id},1,Letter {id},\n")));
    let file =
        format!("id,parent_id,title,file\n1,,Papers,\n2,1,Mill,a.jpg\n3,1,Boat,b.jpg\n{others}");
    assert_eq!((&*ABC.titles(&file), &*ABC.groups(&file)), ("Mill|Boat||", "----"));
    assert_eq!(
        ABC.titles("id,parent,title,file\n1,,,\n2,1,Front,a.jpg\n3,1,Back,b.jpg\n"),
        "Front|Back||"
    );
}

#[test]
fn the_children_of_a_compound_object_carry_its_title_and_a_loop_of_parents_ends() {
    let file = "objectid,parentid,title,object_location\np1,,Mill,\np1a,p1,front,/objects/a.jpg\n\
        p1b,p1,,/objects/b.jpg\nx,y,X,/objects/c.jpg\ny,x,X,/objects/d.jpg\n";
    assert_eq!(ABC.titles(file), "Mill: front|Mill|X|X");
    assert!(ABC.groups(file).starts_with("00"));
}
