//! Reads the values of IIIF documents in the spelling of any version.

use serde_json::Value;

use crate::cli::text::{one_line, without_markup};
use crate::geometry::Size;

pub fn parse(bytes: &[u8]) -> serde_json::Result<Value> {
    serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0)
}

/// A property may hold one thing or a list.
pub fn each(value: &Value) -> &[Value] {
    match value {
        Value::Array(all) => all,
        Value::Null => &[],
        one => std::slice::from_ref(one),
    }
}

/// A resource may also be given as its address alone.
pub fn id(resource: &Value) -> Option<&str> {
    [resource, &resource["id"], &resource["@id"]].into_iter().find_map(Value::as_str).map(str::trim)
}

/// Its type, without a prefix such as `sc:`; empty if it has none.
pub fn kind(resource: &Value) -> &str {
    let kinds = each(&resource["type"]).iter().chain(each(&resource["@type"]));
    let kind = kinds.filter_map(Value::as_str).next().unwrap_or_default();
    kind.rsplit(':').next().unwrap_or(kind)
}

/// Some servers put numbers in quotes.
pub fn number(value: &Value) -> Option<u64> {
    let number = value.as_f64().or_else(|| value.as_str()?.parse().ok())?;
    (number >= 1.0).then_some(number as u64)
}

pub fn size(resource: &Value) -> Option<Size> {
    let side = |name: &str| u32::try_from(number(&resource[name])?).ok();
    Some(Size::new(side("width")?, side("height")?))
}

/// The values of a label in the language that suits best, as section 4.4 of Presentation 3 asks.
pub fn texts(property: &Value, language: &str) -> Vec<String> {
    in_language(property, language).iter().filter_map(|text| one_line(text)).collect()
}

/// The same for a property that may hold HTML. That should be wrapped in an element, but often
/// starts with plain words.
pub fn rich_texts(property: &Value, language: &str) -> Vec<String> {
    let plain = |text: &String| {
        let is_wrapped = text.starts_with('<') && text.ends_with('>');
        let is_html = is_wrapped || ["</", "<br", "<img"].iter().any(|tag| text.contains(tag));
        if is_html { one_line(&without_markup(text)) } else { one_line(text) }
    };
    in_language(property, language).iter().filter_map(plain).collect()
}

fn in_language(property: &Value, wanted: &str) -> Vec<String> {
    const UNKNOWN: &str = "none";
    let mut tagged: Vec<(&str, &Value)> = Vec::new();
    for value in each(property) {
        match value {
            Value::Object(map) if map.contains_key("@value") => {
                tagged.push((value["@language"].as_str().unwrap_or(UNKNOWN), &value["@value"]));
            }
            Value::Object(by_language) => {
                for (language, values) in by_language {
                    tagged.extend(
                        each(values).iter().map(|it| (language.trim_start_matches('@'), it)),
                    );
                }
            }
            plain => tagged.push((UNKNOWN, plain)),
        }
    }
    let text = |value: &Value| match value {
        Value::Number(number) => Some(number.to_string()),
        other => other.as_str().filter(|text| !text.trim().is_empty()).map(str::to_owned),
    };
    tagged.retain(|(_, value)| text(value).is_some());

    let primary = |tag: &str| tag.split('-').next().unwrap_or(tag).to_ascii_lowercase();
    let fit = |tag: &&str| {
        let (own, is_exact) = (primary(tag), tag.eq_ignore_ascii_case(wanted));
        (is_exact, own == primary(wanted), own == UNKNOWN, own == "en")
    };
    let best = tagged.iter().map(|&(tag, _)| tag).rev().max_by_key(fit);
    tagged.iter().filter(|(tag, _)| Some(*tag) == best).filter_map(|(_, it)| text(it)).collect()
}
