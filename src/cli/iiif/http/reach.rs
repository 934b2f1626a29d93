//! Which addresses may a document lead to?
//!
//! Whatever is fetched gets published. So a document from the internet must not be able to name a
//! file, or a picture on the network of whoever builds the site.

use std::net::IpAddr;

use ureq::config::Config;
use ureq::http::Uri;
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::NextTimeout;
use url::Url;

use super::Failure;

/// The address that a document gives, which may be relative to its own.
pub fn address(given: &str, base: Option<&Url>) -> Result<Url, Failure> {
    let parsed = Url::options().base_url(base).parse(given).ok();
    let mut url =
        parsed.filter(|url| matches!(url.scheme(), "http" | "https")).ok_or(Failure::Scheme)?;
    url.set_fragment(None);
    Ok(url)
}

/// How far from the internet an address lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Public,
    /// This machine, or its network.
    Private,
    /// Where a cloud's machines keep their credentials.
    LinkLocal,
}

impl Reach {
    /// What documents may lead to, if the publisher has named this one, or else a file.
    pub fn from_source(source: Option<&Url>) -> Self {
        let is_private = |url: &Url| {
            let addresses = url.socket_addrs(|| None).unwrap_or_default();
            addresses.iter().any(|address| Self::of(address.ip()) != Self::Public)
        };
        if source.is_none_or(is_private) { Self::Private } else { Self::Public }
    }

    fn of(address: IpAddr) -> Self {
        match address.to_canonical() {
            IpAddr::V4(v4) if v4.is_link_local() => Self::LinkLocal,
            IpAddr::V6(v6) if v6.is_unicast_link_local() => Self::LinkLocal,
            // This host, loopback, and the range that carriers and VPNs share.
            IpAddr::V4(v4)
                if v4.is_private() || matches!(v4.octets(), [0 | 127, ..] | [100, 64..128, ..]) =>
            {
                Self::Private
            }
            IpAddr::V6(v6) if v6.is_loopback() || v6.is_unspecified() || v6.is_unique_local() => {
                Self::Private
            }
            _ => Self::Public,
        }
    }
}

/// It is asked at every connection, and so after every redirect too.
impl Resolver for Reach {
    fn resolve(
        &self,
        uri: &Uri,
        config: &Config,
        timeout: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, ureq::Error> {
        let addresses = DefaultResolver::default().resolve(uri, config, timeout)?;
        let is_proxy =
            config.proxy().is_some_and(|proxy| proxy.uri().authority() == uri.authority());
        if is_proxy || addresses.iter().all(|address| Self::of(address.ip()) <= *self) {
            Ok(addresses)
        } else {
            Err(ureq::Error::Other(Box::new(Failure::Private)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_told_apart_in_either_version() {
        for (reach, addresses) in [
            (Reach::Public, "192.0.2.1 100.128.0.1 172.32.0.1 2001:db8::1"),
            (
                Reach::Private,
                "127.0.0.2 0.0.0.0 10.1.1.1 172.16.0.1 100.64.0.1 ::1 fd00::1 ::ffff:10.0.0.1",
            ),
            (Reach::LinkLocal, "169.254.1.1 fe80::1"),
        ] {
            for address in addresses.split(' ') {
                assert_eq!(Reach::of(address.parse().unwrap()), reach, "{address}");
            }
        }
    }

    #[test]
    fn a_document_from_the_internet_does_not_reach_this_machine() {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let url = address(&format!("http://{}/a", listener.local_addr().unwrap()), None).unwrap();
        assert_eq!(Reach::from_source(Some(&url)), Reach::Private);
        let public = Reach::from_source(address("http://192.0.2.1/", None).ok().as_ref());
        let refused = super::super::Client::new(public).get(&url, &[], 100);
        assert!(matches!(refused, Err(Failure::Private)));
        assert!(listener.accept().is_err());
    }
}
