//! Reads a manifest or a collection of Presentation API 2 or 3.

use serde_json::Value;

use super::json::{self, each, kind};
use super::service::{Service, View};
use crate::cli::metadata::is_web_address;
use crate::index::{Field, FieldKind};

/// Why some bytes are no manifest and no collection.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("this is a web page; give the address of its IIIF manifest")]
    Page,
    #[error("this is not a IIIF manifest or collection, as it is not JSON")]
    Syntax(#[from] serde_json::Error),
    #[error("this is not a IIIF manifest or collection: it has no type")]
    Untyped,
    #[error("this is not a IIIF manifest or collection: its type is `{0}`")]
    OtherType(String),
}

pub struct Document {
    pub about: About,
    pub content: Content,
}

pub enum Content {
    Manifest(Vec<Canvas>),
    Collection {
        members: Vec<Member>,
        /// The address of the page on which its list goes on.
        next: Option<String>,
    },
}

pub enum Member {
    Linked(String),
    Embedded(Document),
}

/// What any resource says of itself.
#[derive(Clone, Default)]
pub struct About {
    pub label: Option<String>,
    /// A page for people.
    pub homepage: Option<String>,
    pub credits: Vec<Field>,
    /// Labels and their values.
    pub metadata: Vec<(String, Vec<String>)>,
}

pub struct Canvas {
    pub about: About,
    pub images: Vec<Image>,
}

#[derive(Clone)]
pub struct Image {
    /// The address of a file.
    pub id: Option<String>,
    pub service: Option<Service>,
    pub view: View,
    pub credits: Vec<Field>,
}

/// Reads documents for the readers of one language.
#[derive(Clone, Copy)]
pub struct Parser<'a> {
    pub language: &'a str,
}

impl Parser<'_> {
    pub fn parse(self, bytes: &[u8]) -> Result<Document, Unreadable> {
        if bytes.trim_ascii_start().starts_with(b"<") {
            return Err(Unreadable::Page);
        }
        self.document(&json::parse(bytes)?)
    }

    fn document(self, resource: &Value) -> Result<Document, Unreadable> {
        let content = match kind(resource) {
            "Manifest" => {
                // Further sequences order the same canvases otherwise.
                let sequences = each(&resource["sequences"]).iter().take(1);
                let canvases =
                    sequences.flat_map(|it| each(&it["canvases"])).chain(each(&resource["items"]));
                Content::Manifest(canvases.map(|canvas| self.canvas(canvas)).collect())
            }
            "Collection" => {
                let members =
                    members(resource).filter_map(|member| self.member(member)).collect::<Vec<_>>();
                let first = json::id(&resource["first"]).filter(|_| members.is_empty());
                let next = json::id(&resource["next"]).or(first).map(str::to_owned);
                Content::Collection { members, next }
            }
            "" => return Err(Unreadable::Untyped),
            other => return Err(Unreadable::OtherType(other.into())),
        };
        Ok(Document { about: self.about(resource), content })
    }

    fn member(self, member: &Value) -> Option<Member> {
        if kind(member) == "Collection" && members(member).next().is_some() {
            self.document(member).ok().map(Member::Embedded)
        } else {
            json::id(member).map(|id| Member::Linked(id.into()))
        }
    }

    fn canvas(self, canvas: &Value) -> Canvas {
        let on_pages = each(&canvas["items"]).iter().flat_map(|page| each(&page["items"]));
        let paints = |annotation: &&Value| {
            let mut motivations = each(&annotation["motivation"]).iter().filter_map(Value::as_str);
            motivations.clone().all(str::is_empty) || motivations.any(|it| it.ends_with("painting"))
        };
        let annotations = each(&canvas["images"]).iter().chain(on_pages).filter(paints);
        let bodies =
            annotations.flat_map(|it| each(&it["resource"]).iter().chain(each(&it["body"])));
        Canvas {
            about: self.about(canvas),
            images: bodies.filter_map(|it| self.image(it)).collect(),
        }
    }

    fn image(self, body: &Value) -> Option<Image> {
        let within = |names: &[&str]| {
            names.iter().flat_map(|name| each(&body[name])).find_map(|inner| self.image(inner))
        };
        let format = body["format"].as_str().unwrap_or_default();
        match kind(body) {
            // The first is the one to show by default.
            "Choice" => within(&["default", "item", "items"]),
            "SpecificResource" => Some(Image { view: view(body), ..within(&["source", "full"])? }),
            kind if kind.ends_with("Image")
                || kind.is_empty()
                    && (format.starts_with("image/") || !body["service"].is_null()) =>
            {
                let (id, service) = (json::id(body).map(str::to_owned), Service::of(body));
                // Version 2 names a part in the fragment.
                let part =
                    id.as_deref().and_then(|id| id.split_once("#xywh=")).map(|it| it.1.to_owned());
                let view =
                    part.map_or_else(View::default, |region| View { region, ..View::default() });
                Some(Image { id, service, view, credits: self.credits(body) })
            }
            _ => None,
        }
    }

    fn about(self, resource: &Value) -> About {
        let is_page = |link: &&Value| link["format"].as_str().is_none_or(|it| it.contains("html"));
        let links = each(&resource["homepage"]).iter().chain(each(&resource["related"]));
        let mut links = links.filter(is_page).filter_map(json::id);
        About {
            label: self.label(&resource["label"]),
            homepage: links.find(|link| is_web_address(link)).map(str::to_owned),
            credits: self.credits(resource),
            metadata: each(&resource["metadata"])
                .iter()
                .filter_map(|it| self.pair(it, ""))
                .collect(),
        }
    }

    fn credits(self, resource: &Value) -> Vec<Field> {
        let statements = each(&resource["requiredStatement"]).iter();
        let rights = each(&resource["rights"]).iter().chain(each(&resource["license"]));
        let rights = rights.filter_map(json::id).flat_map(|it| json::rich_texts(&it.into(), ""));
        let credits = statements.filter_map(|it| self.pair(it, "Attribution")).chain([
            ("Attribution".into(), json::rich_texts(&resource["attribution"], self.language)),
            ("Rights".into(), rights.collect()),
        ]);
        let credits = credits.filter(|(_, values)| !values.is_empty());
        credits.map(|(name, values)| Field { name, values, kind: FieldKind::Credit }).collect()
    }

    fn pair(self, pair: &Value, usual_label: &str) -> Option<(String, Vec<String>)> {
        let values = json::rich_texts(&pair["value"], self.language);
        let label = self.label(&pair["label"]).unwrap_or(usual_label.into());
        (!values.is_empty()).then_some((label, values))
    }

    fn label(self, label: &Value) -> Option<String> {
        // Servers that must give a label put a dash for none.
        Some(json::texts(label, self.language).join("; ")).filter(|it| !matches!(&**it, "" | "-"))
    }
}

fn members(collection: &Value) -> impl Iterator<Item = &Value> {
    ["items", "members", "collections", "manifests"]
        .into_iter()
        .flat_map(|name| each(&collection[name]))
}

/// What the selector of the Image API asks for, if a resource has one.
fn view(resource: &Value) -> View {
    let mut view = View::default();
    let selectors = each(&resource["selector"]).iter().filter(|it| kind(it) == "ImageApiSelector");
    for selector in selectors {
        for (name, part) in [("region", &mut view.region), ("rotation", &mut view.rotation)] {
            if let Some(given) = json::texts(&selector[name], "").pop() {
                *part = given;
            }
        }
    }
    view
}
