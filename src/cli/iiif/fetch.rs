//! Fetches documents and pictures, unless the store has them.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use serde_bytes::ByteBuf;
use url::Url;

use super::document::Image;
use super::http::{Answer, Client, Failure, address};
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
        let is_own = |given: &str| image.id.as_deref() == Some(given);
        let mut service = info.as_ref().and_then(|url| described(&self.store.read(url)?));
        if let Some(kept) = self.kept(image, service.as_ref(), base) {
            return Ok(Ok(kept));
        }
        let (mut addresses, mut causes) = (self.addresses(image, service.as_ref()), Vec::new());
        // Without an `info.json`, what the manifest says of the service has to do.
        if let Some(url) = info.as_ref().filter(|_| service.is_none()) {
            match self.client.get(url, &[], LARGEST_INFO).map(|it| it.body.unwrap_or_default()) {
                Ok(bytes) if let Some(read) = described(&bytes) => {
                    self.store.keep(url, &bytes)?;
                    addresses = self.addresses(image, Some(service.insert(read)));
                }
                Err(failure) if failure.may_pass() => {
                    causes.push(format!("{url}: {failure}"));
                    addresses.retain(|it| is_own(it));
                }
                _ => {}
            }
        }
        while !addresses.is_empty() {
            let given = addresses.remove(0);
            match self.download(&given, base) {
                Ok((url, bytes)) => {
                    self.downloaded.fetch_add(1, Ordering::Relaxed);
                    return Ok(Ok(fetched(
                        self.store.keep(&url, &bytes)?,
                        image,
                        service.as_ref(),
                    )));
                }
                Err(cause) => {
                    causes.push(format!("{given}: {cause}"));
                    // A service that is out of order has no other size either.
                    let is_out_of_order = cause.downcast_ref().is_some_and(Failure::may_pass);
                    addresses.retain(|it| !is_out_of_order || is_own(it));
                }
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
    fn download(&self, given: &str, base: Option<&Url>) -> Result<(Url, Vec<u8>)> {
        let url = address(given, base)?;
        let answer = self.client.get(&url, &[], self.limits.bytes.min(LARGEST_PICTURE))?;
        let bytes = answer.body.unwrap_or_default();
        let picture = Picture::open(bytes.clone(), self.limits).map_err(LoadError::from)?;
        picture.scaled(self.long_side)?;
        Ok((url, bytes))
    }
}

/// Only a service's own word counts for the original's size, as manifests often give the canvas's.
fn fetched(location: PathBuf, image: &Image, described: Option<&Service>) -> Fetched {
    let original: Option<Size> = described.and_then(|it| it.size).filter(|_| image.view.is_whole());
    Fetched { location, original }
}
