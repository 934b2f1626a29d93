//! A polite client: it says who it is, waits when it is told to, and gives up on what hangs.

mod pace;
mod reach;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use indicatif::DecimalBytes;
use ureq::http::{HeaderMap, StatusCode, header};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::unversioned::transport::DefaultConnector;
use ureq::{Agent, Error};
use url::Url;

use self::pace::Pace;
pub use self::reach::{Reach, address};

/// How many requests are under way at once.
pub const CONNECTIONS: usize = 3;

const USER_AGENT: &str =
    concat!("patchfind/", env!("CARGO_PKG_VERSION"), " (image search for static sites)");

/// How long a server may be silent, and how long one answer may take in all.
const LONGEST_SILENCE: Duration = Duration::from_secs(30);
const LONGEST_ANSWER: Duration = Duration::from_mins(10);

/// The wait before the second try, which doubles for each one after it.
const FIRST_WAIT: Duration = Duration::from_millis(250);
/// The longest `Retry-After` that is sat out.
const LONGEST_WAIT: Duration = Duration::from_mins(5);

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("only addresses with http:// or https:// are followed")]
    Scheme,
    #[error("it leads into a private network, which this document may not do")]
    Private,
    #[error("the server answers {0}")]
    Status(StatusCode),
    #[error("the server asks to be left alone for {} s", .0.as_secs())]
    Busy(Duration),
    #[error("the server does not answer in time")]
    Timeout,
    #[error("the server cannot be reached: {0}")]
    Network(Error),
    #[error("the answer is larger than {}", DecimalBytes(*.0))]
    TooLarge(u64),
    #[error("{0}")]
    Other(Error),
    #[error("the server has been given up, since {0}")]
    GivenUp(String),
}

impl Failure {
    /// Whether it is the server's state, so that another address would fare no better.
    pub fn may_pass(&self) -> bool {
        self.tries() > 1 || matches!(self, Self::GivenUp(_))
    }

    /// How often a request that fails so is made in all.
    fn tries(&self) -> u32 {
        match self {
            Self::Busy(_) => 20,
            Self::Status(status) if status.as_u16() == 429 => 8,
            Self::Status(status) if matches!(status.as_u16(), 408 | 500 | 502..=504 | 520..=530) => {
                6
            }
            Self::Network(_) => 6,
            Self::Timeout => 2,
            _ => 1,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Timeout(_) => Self::Timeout,
            Error::BodyExceedsLimit(limit) => Self::TooLarge(limit),
            Error::Other(ours) if ours.is::<Self>() => Self::Private,
            Error::Io(_) | Error::ConnectionFailed | Error::HostNotFound | Error::Protocol(_) => {
                Self::Network(error)
            }
            other => Self::Other(other),
        }
    }
}

/// Headers that ask for a document only if it has changed.
pub type Conditions = [(String, String)];

pub struct Answer {
    /// `None` if it has not changed.
    pub body: Option<Vec<u8>>,
    /// Those for the next time.
    pub conditions: Vec<(String, String)>,
}

pub struct Client {
    agent: Agent,
    /// By each server's origin.
    paces: Mutex<BTreeMap<String, Arc<Pace>>>,
}

impl Client {
    pub fn new(reach: Reach) -> Self {
        let config = Agent::config_builder()
            .user_agent(USER_AGENT)
            .http_status_as_error(false)
            .timeout_resolve(Some(LONGEST_SILENCE))
            .timeout_connect(Some(LONGEST_SILENCE))
            .timeout_per_read(Some(LONGEST_SILENCE))
            .timeout_global(Some(LONGEST_ANSWER))
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build());
        let agent = Agent::with_parts(config.build(), DefaultConnector::new(), reach);
        Self { agent, paces: Mutex::default() }
    }

    /// Fetches up to `limit` bytes, and tries again where that may help.
    pub fn get(&self, url: &Url, conditions: &Conditions, limit: u64) -> Result<Answer, Failure> {
        let pace = self.paces().entry(url.origin().ascii_serialization()).or_default().clone();
        let (mut tries, mut wait) = (0, FIRST_WAIT);
        loop {
            pace.wait().map_err(Failure::GivenUp)?;
            let failure = match self.ask(url, conditions, limit) {
                Err(failure) if failure.may_pass() => failure,
                outcome => {
                    pace.answered();
                    return outcome;
                }
            };
            tries += 1;
            match failure {
                Failure::Busy(pause) if pause > LONGEST_WAIT => pace.give_up(failure.to_string()),
                _ if tries >= failure.tries() => {
                    let is_silent =
                        !matches!(failure, Failure::Status(StatusCode::INTERNAL_SERVER_ERROR));
                    pace.failed(failure.to_string(), is_silent);
                    return Err(failure);
                }
                Failure::Busy(pause) => pace.pause(pause),
                Failure::Status(StatusCode::TOO_MANY_REQUESTS) => pace.pause(wait),
                _ => std::thread::sleep(wait),
            }
            wait = (wait * 2).min(LONGEST_SILENCE);
        }
    }

    /// A server that has been given up, and why.
    pub fn outage(&self) -> Option<String> {
        let describe =
            |(origin, pace): (&String, &Arc<Pace>)| Some(format!("{origin}: {}", pace.given_up()?));
        self.paces().iter().find_map(describe)
    }

    fn ask(&self, url: &Url, conditions: &Conditions, limit: u64) -> Result<Answer, Failure> {
        let request = self.agent.get(url.as_str());
        let request = conditions.iter().fold(request, |it, (name, value)| it.header(name, value));
        let (head, body) = request.call()?.into_parts();
        let body = match (head.status, retry_after(&head.headers)) {
            (StatusCode::NOT_MODIFIED, _) if !conditions.is_empty() => None,
            (status, _) if status.is_success() => match body.content_length() {
                Some(length) if length > limit => return Err(Failure::TooLarge(limit)),
                _ => Some(body.into_with_config().limit(limit).read_to_vec()?),
            },
            (StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE, Some(pause)) => {
                return Err(Failure::Busy(pause));
            }
            (status, _) => return Err(Failure::Status(status)),
        };
        let validators = [
            (header::ETAG, header::IF_NONE_MATCH),
            (header::LAST_MODIFIED, header::IF_MODIFIED_SINCE),
        ];
        let condition = validators.into_iter().find_map(|(given, asked)| {
            Some((asked.to_string(), head.headers.get(given)?.to_str().ok()?.to_owned()))
        });
        Ok(Answer { body, conditions: Vec::from_iter(condition) })
    }

    fn paces(&self) -> MutexGuard<'_, BTreeMap<String, Arc<Pace>>> {
        self.paces.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// It is a number of seconds, or a date by the server's own clock.
fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = |name| headers.get(name)?.to_str().ok();
    let date = |name| httpdate::parse_http_date(text(name)?).ok();
    let seconds = text(header::RETRY_AFTER)?.parse().ok().map(Duration::from_secs);
    seconds.or_else(|| {
        let now = date(header::DATE).unwrap_or_else(SystemTime::now);
        Some(date(header::RETRY_AFTER)?.duration_since(now).unwrap_or_default())
    })
}
