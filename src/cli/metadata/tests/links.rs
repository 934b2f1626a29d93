use super::*;

#[test]
fn web_and_relative_links_pass_unchanged() {
    let links = [
        "HTTP://a.org:80/x y",
        "//a.org",
        "/a:b",
        "a.html",
        "?t=1:2",
        "./a.com/b",
        "v1.2/a",
        "a.php/7",
        "a.JPG",
        "7",
    ];
    for link in links {
        assert_eq!(link::checked(link.into()), Ok(Some(link.into())));
    }
}

#[test]
fn other_links_are_refused_in_either_column() {
    let scripts = [
        "javascript:x",
        "JaVa\tScript:x",
        "java\nscript:x",
        "\u{1}javascript:x",
        "javascript:a.bc",
    ];
    let others = ["data:text/html", r"C:\a.jpg", r"\\nas\a.jpg", "file:///a", "https://", "http:a"];
    for link in scripts.into_iter().chain(others) {
        for column in ["url", "image"] {
            let file = format!("path,{column}\na.jpg,\" {link}\"");
            assert_eq!(ABC.fault(file), Cause::ForbiddenLink(link.into()).on(2));
        }
    }
}

#[test]
fn a_host_without_a_scheme_is_no_relative_link() {
    for link in [
        "www.example.com",
        "example.com/tiles",
        "example.com",
        "Shop.Example.co.uk?p=1",
        "example.org:8080/a",
        "192.0.2.7/a",
        "пример.рф",
    ] {
        assert_eq!(link::checked(link.into()), Err(Cause::BareHost(link.into())));
    }
}

#[test]
fn an_exports_link_is_the_first_of_its_cell_and_no_remark() {
    let file = "file,URL\na.jpg,https://a.example/1|https://b.example/2\nb.jpg,n/a\nc.jpg,see the card\nd.jpg,items/4.html\n";
    let links = Vec::from_iter(ABC.details(file).into_iter().map(|it| it.url.unwrap_or_default()));
    assert_eq!(links, ["https://a.example/1", "", "", "items/4.html"]);
}

#[test]
fn a_template_takes_encoded_values_and_makes_no_link_of_a_blank() {
    let file = "file,Object ID,box\na.jpg,é 1/2?#,7\nb.jpg,,7\nc.jpg,javascript:x,\n";
    let links = |template| {
        Vec::from_iter(ABC.with(&["--link", template]).details(file).into_iter().map(|it| it.url))
    };
    assert_eq!(
        links("items/{box}-{objectid}.html")[..2],
        [Some("items/7-%C3%A9%201%2F2%3F%23.html".into()), None]
    );
    assert_eq!(links("{Object ID}")[2].as_deref(), Some("javascript%3Ax"));
    ABC.with(&["--link={id}"]).refuses(file, "there is no column `id`");
    for template in
        ["items/{id", "items/id}", "items", "{{id}}", "example.com/{id}", "javascript:{id}"]
    {
        assert!(template.parse::<link::Template>().is_err(), "{template}");
    }
}
