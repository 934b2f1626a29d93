//! Fetches documents and pictures, unless the store has them.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use serde_bytes::ByteBuf;
use url::Url;

use super::document::Image;
use super::http::{Answer, Client, address};
use super::json;
use super::service::Service;
use super::store::Store;
use crate::cli::folder::Fetched;
use crate::cli::loader::LoadError;
use crate::geometry::Size;
use crate::picture::{Limits, Picture};

pub const LARGEST_DOCUMENT: u64 = 100_000_000;
const LARGEST_INFO: u64 = 1_000_000;
const LARGEST_PICTURE: u64 = 200_000_000;

pub struct Fetcher {
    pub client: Client,
    pub store: Store,
    pub limits: Limits,
    /// The long side to ask for.
    pub long_side: u32,
    pub downloaded: AtomicUsize,
}

/// A picture, or why there is none. A cache that cannot be written is worse, and ends the build.
type Outcome = Result<Result<Fetched, String>>;

impl Fetcher {
    /// A manifest or a collection may have changed, so the server is always asked whether it has.
    pub fn document(&self, url: &Url) -> Result<Vec<u8>> {
        let kept = self.store.read(url).and_then(|bytes| postcard::from_bytes(&bytes).ok());
        let (asked, kept): (Vec<(String, String)>, ByteBuf) = kept.unwrap_or_default();
        let Answer { body, conditions } = self.client.get(url, &asked, LARGEST_DOCUMENT)?;
        let Some(body) = body.map(ByteBuf::from) else { return Ok(kept.into_vec()) };
        if conditions.is_empty() {
            self.store.forget(url);
        } else {
            self.store.keep(url, &postcard::to_vec(&(conditions, &body))?)?;
        }
        Ok(body.into_vec())
    }

    /// `base` is the address of the image's manifest.
    pub fn picture(&self, image: &Image, base: Option<&Url>) -> Outcome {
        let info = image.service.as_ref().and_then(|it| address(&it.info_address(), base).ok());
        let described =
            |bytes: &[u8]| image.service.as_ref()?.described_by(&json::parse(bytes).ok()?);
        let mut service = info.as_ref().and_then(|url| described(&self.store.read(url)?));
        if let Some(kept) = self.kept(image, service.as_ref(), base) {
            return Ok(Ok(kept));
        }
        // Without an `info.json`, what the manifest says of the service has to do.
        if let Some(url) = info.as_ref().filter(|_| service.is_none()) {
            match self
                .client
                .get(url, &[], LARGEST_INFO)
                .map(|answer| answer.body.unwrap_or_default())
            {
                Ok(bytes) if let Some(read) = described(&bytes) => {
                    self.store.keep(url, &bytes)?;
                    service = Some(read);
                }
                Err(failure) if failure.may_pass() => return Ok(Err(format!("{url}: {failure}"))),
                _ => {}
            }
        }

        let mut causes = Vec::new();
        for given in self.addresses(image, service.as_ref()) {
            let answer = address(&given, base).and_then(|url| {
                Ok((self.client.get(&url, &[], self.limits.bytes.min(LARGEST_PICTURE))?, url))
            });
            match answer {
                Ok((Answer { body, .. }, url)) => {
                    match self.check(body.as_deref().unwrap_or_default()) {
                        Ok(()) => {
                            let location = self.store.keep(&url, &body.unwrap_or_default())?;
                            self.downloaded.fetch_add(1, Ordering::Relaxed);
                            return Ok(Ok(fetched(location, image, service.as_ref())));
                        }
                        Err(cause) => causes.push(format!("{given}: {cause}")),
                    }
                }
                Err(failure) if failure.may_pass() => {
                    return Ok(Err(format!("{given}: {failure}")));
                }
                Err(failure) => causes.push(format!("{given}: {failure}")),
            }
        }
        // The service may offer other sizes by now.
        info.inspect(|url| self.store.forget(url));
        Ok(Err(causes.into_iter().next().unwrap_or("the image has no address".into())))
    }

    fn kept(
        &self,
        image: &Image,
        service: Option<&Service>,
        base: Option<&Url>,
    ) -> Option<Fetched> {
        let addresses = self.addresses(image, service);
        let location = addresses.iter().find_map(|it| self.store.find(&address(it, base).ok()?))?;
        Some(fetched(location, image, service))
    }

    /// Where an image may be had, the best first. Its own file shows all of it, and so cannot stand
    /// in for a part.
    fn addresses(&self, image: &Image, described: Option<&Service>) -> Vec<String> {
        let service = described.or(image.service.as_ref());
        let offered = service.iter().flat_map(|it| it.addresses(self.long_side, &image.view));
        let own = image.id.clone().filter(|_| service.is_none() || image.view.is_whole());
        let mut seen = HashSet::new();
        offered.chain(own).filter(|address| seen.insert(address.clone())).collect()
    }

    /// A page that asks for a password, or half a picture, must not be kept as the picture.
    fn check(&self, bytes: &[u8]) -> Result<(), LoadError> {
        Picture::open(bytes.to_vec(), self.limits)?.scaled(self.long_side)?;
        Ok(())
    }
}

/// Only a service's own word counts for the original's size, as manifests often give the canvas's.
fn fetched(location: PathBuf, image: &Image, described: Option<&Service>) -> Fetched {
    let original: Option<Size> = described.and_then(|it| it.size).filter(|_| image.view.is_whole());
    Fetched { location, original }
}
