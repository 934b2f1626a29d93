//! What an image service offers, and so what to ask it for. It reads Image API 1, 2 and 3.

use serde_json::Value;

use super::json::{self, each};
use crate::geometry::Size;

/// A listed size of up to so many times the wanted one is taken as it is: it is likely to be ready.
const SLACK: u32 = 2;

#[derive(Clone, Debug)]
pub struct Service {
    /// Without a slash at its end.
    pub id: String,
    /// That of the whole image.
    pub size: Option<Size>,
    version: u8,
    /// Whether it takes any width. Level 0 is a folder of files.
    scales: bool,
    /// In rising order.
    listed: Vec<Size>,
    /// The size at which the whole image is one tile.
    one_tile: Option<Size>,
    most: Bounds,
}

#[derive(Clone, Copy, Debug)]
struct Bounds {
    width: Option<u64>,
    height: Option<u64>,
    area: Option<u64>,
}

/// The part of an image that a canvas shows, in the terms of a request.
#[derive(Clone, Debug)]
pub struct View {
    pub region: String,
    pub rotation: String,
}

impl Default for View {
    fn default() -> Self {
        Self { region: "full".into(), rotation: "0".into() }
    }
}

impl View {
    pub fn is_whole(&self) -> bool {
        self.region == "full" && self.rotation == "0"
    }

    /// How large its region is, before any rotation.
    fn size_in(&self, image: Size) -> Option<Size> {
        let numbers: Result<Vec<u32>, _> = self.region.split(',').map(str::parse).collect();
        match numbers.as_deref() {
            Ok(&[_, _, width, height]) if width.min(height) > 0 => Some(Size::new(width, height)),
            _ => (self.region == "full").then_some(image),
        }
    }
}

impl Service {
    /// The newest of an image's services, as far as the manifest describes it.
    pub fn of(image: &Value) -> Option<Self> {
        let is_for_images = |service: &&Value| {
            let marks = marks(service);
            marks.is_empty() || marks.contains("image") || marks.contains("level")
        };
        let services = each(&image["service"]).iter().filter(is_for_images);
        let services =
            services.filter_map(|it| Some(Self::read(json::id(it)?, it, json::size(image))));
        services.max_by_key(|service| service.version)
    }

    /// The same service as its `info.json` describes it. The address in there is often that of the
    /// machine on which the tiles were cut.
    pub fn described_by(&self, info: &Value) -> Option<Self> {
        json::size(info).map(|size| Self::read(&self.id, info, Some(size)))
    }

    fn read(id: &str, info: &Value, size: Option<Size>) -> Self {
        let (marks, size) = (marks(info), json::size(info).or(size));
        let has = |signs: &[&str]| signs.iter().any(|sign| marks.contains(sign));
        // Version 2 has these within its profile.
        let holders = || each(&info["profile"]).iter().chain([info]);
        let most = |name: &str| holders().find_map(|holder| json::number(&holder[name]));
        let mut features =
            holders().flat_map(|it| each(&it["supports"]).iter().chain(each(&it["extraFeatures"])));
        let mut listed = Vec::from_iter(each(&info["sizes"]).iter().filter_map(json::size));
        listed.sort_by_key(|size| size.pixels());
        Self {
            id: id.trim_end_matches("/info.json").trim_end_matches('/').into(),
            size,
            version: if has(&["imageservice3", "image/3/"]) {
                3
            } else if has(&["imageservice1", "image/1/", "image-api/"]) {
                1
            } else {
                2
            },
            scales: !has(&["level0"]) || features.any(|feature| feature == "sizeByW"),
            listed,
            one_tile: size.and_then(|size| one_tile(&info["tiles"][0], size)),
            most: Bounds {
                width: most("maxWidth"),
                height: most("maxHeight").or(most("maxWidth")),
                area: most("maxArea"),
            },
        }
    }

    pub fn info_address(&self) -> String {
        format!("{}/info.json", self.id)
    }

    /// The addresses of pictures that it offers, those nearest to `long_side` first.
    pub fn addresses(&self, long_side: u32, view: &View) -> Vec<String> {
        let listed = if view.is_whole() { &self.listed[..] } else { &[] };
        let enough = listed.iter().copied().find(|size| size.long_side() >= long_side);
        let is_near = |size: &Size| size.long_side() <= long_side * SLACK;
        let size = self.size.and_then(|size| view.size_in(size));
        let scaled = size.filter(|_| self.scales).and_then(|size| self.width_for(size, long_side));
        // A master may be a thousand times as large as what is needed.
        let nearly_enough = listed.last().copied().filter(|largest| {
            largest.long_side() * SLACK >= long_side && !size.is_some_and(|size| is_near(&size))
        });
        let is_bounded = self.most.width.or(self.most.area).is_some();
        let whole = if self.version == 3 || is_bounded { "max" } else { "full" };

        let exactly = |size: Size| match self.version {
            3 => format!("{},{}", size.width, size.height),
            _ => format!("{},", size.width),
        };
        let sizes = [
            enough.filter(is_near).map(exactly),
            scaled.map(|width| format!("{width},")),
            enough.or(nearly_enough).map(exactly),
            Some(whole.into()),
            listed.last().copied().map(exactly),
            self.one_tile.filter(|_| view.is_whole()).map(exactly),
        ];
        let (View { region, rotation }, id) = (view, &self.id);
        let quality = if self.version == 1 { "native" } else { "default" };
        sizes
            .iter()
            .flatten()
            .map(|size| format!("{id}/{region}/{size}/{rotation}/{quality}.jpg"))
            .collect()
    }

    /// The width to scale to within the service's bounds, unless the image is no wider.
    fn width_for(&self, size: Size, long_side: u32) -> Option<u64> {
        let Bounds { width, height, area } = self.most;
        let is_allowed = |&wanted: &u64| {
            let tall = (wanted * u64::from(size.height)).div_ceil(size.width.into());
            [(wanted, width), (tall, height), (wanted * tall, area)]
                .iter()
                .all(|&(asked, most)| most.is_none_or(|most| asked <= most))
        };
        let widest = u64::from(size.shrunk_to(long_side).width);
        (1..=widest).rev().find(is_allowed).filter(|&width| width < size.width.into())
    }
}

/// All that says which kind of service it is, in lower case.
fn marks(service: &Value) -> String {
    let marks =
        ["type", "@type", "@context", "profile"].iter().flat_map(|name| each(&service[name]));
    Vec::from_iter(marks.filter_map(Value::as_str)).join(" ").to_ascii_lowercase()
}

fn one_tile(tiles: &Value, image: Size) -> Option<Size> {
    let width = json::number(&tiles["width"])?;
    let height = json::number(&tiles["height"]).unwrap_or(width);
    let factors =
        each(&tiles["scaleFactors"]).iter().filter_map(|it| u32::try_from(json::number(it)?).ok());
    let sizes = factors.map(|by| Size::new(image.width.div_ceil(by), image.height.div_ceil(by)));
    let fitting = sizes.filter(|it| u64::from(it.width) <= width && u64::from(it.height) <= height);
    fitting.max_by_key(|size| size.pixels())
}
