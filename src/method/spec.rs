//! The list of methods, and the names that users give them, such as `blocks:ltp,size=64`.

use std::fmt;
use std::str::FromStr;

use super::settings::Settings;
use super::{About, Family, Method};

/// Makes [`Spec`] of a list of [`Family`] types, and passes each call on to the right one.
macro_rules! families {
    ($($(#[$only:meta])? $variant:ident($family:ty),)*) => {
        /// A method and its parameters. It parses from, and prints as, its shortest name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Spec {
            $(#[doc = concat!("See [`", stringify!($variant), "`](", stringify!($family), ").")]
            $(#[$only])? $variant($family),)*
        }

        impl Spec {
            /// Every method's description.
            pub const FAMILIES: &[About] = &[$($(#[$only])? <$family>::ABOUT),*];

            /// The methods of a site whose builder chose none.
            pub fn defaults() -> Vec<Self> {
                let all = [$($(#[$only])? <$family>::IN_DEFAULT_SITE.map(Self::$variant)),*];
                all.into_iter().flatten().collect()
            }

            /// What the method says of itself.
            pub fn about(self) -> &'static About {
                match self { $($(#[$only])? Self::$variant(_) => &<$family>::ABOUT,)* }
            }

            /// The method, for pictures that shrink to a long side of `size`.
            pub fn method(self, size: u32) -> Result<Box<dyn Method>, SpecError> {
                match self { $($(#[$only])? Self::$variant(family) => family.method(size),)* }
                    .map_err(|reason| SpecError { spec: self.to_string(), reason })
            }

            /// Whether data built for `other` serves this method too.
            pub fn reads_data_of(self, other: Self) -> bool {
                match (self, other) {
                    $($(#[$only])?
                    (Self::$variant(ours), Self::$variant(theirs)) => ours.reads_data_of(theirs),)*
                    _ => false,
                }
            }

            fn parse_family(word: &str, settings: &mut Settings) -> Option<Result<Self, String>> {
                $($(#[$only])? if word == <$family>::ABOUT.name {
                    return Some(<$family>::parse(settings).map(Self::$variant));
                })*
                None
            }
        }

        impl fmt::Display for Spec {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                match self { $($(#[$only])? Self::$variant(family) => family.fmt(f),)* }
            }
        }
    };
}

families! {
    Similar(super::similar::Similar),
    Detail(super::detail::Detail),
    Keypoints(super::keypoints::Keypoints),
    Global(super::papers::Global),
    Blocks(super::papers::Blocks),
    Primitive(super::papers::Primitive),
    #[cfg(test)]
    Example(super::keyed_example::Colours),
}

/// Why a method cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad method `{spec}`: {reason}")]
pub struct SpecError {
    spec: String,
    reason: String,
}

impl Spec {
    /// The methods among these that run when a query names none: the best for look-alikes, and then
    /// one that [finds](About::finds).
    pub fn default_among(specs: &[Self], has_region: bool) -> Vec<Self> {
        let best = |finds| {
            let able = specs.iter().filter(|spec| spec.about().finds == finds);
            able.min_by_key(|spec| spec.about().preference.of(has_region)).copied()
        };
        [false, true].into_iter().filter_map(best).collect()
    }

    /// The methods of a default site that run when a query names none.
    pub fn default_searches() -> Vec<Self> {
        let mut specs = Self::defaults();
        let running = [false, true].map(|has_region| Self::default_among(&specs, has_region));
        specs.retain(|spec| running.iter().any(|it| it.contains(spec)));
        specs
    }

    fn parse(name: &str) -> Result<Self, String> {
        let (word, mut settings) = Settings::split(name)?;
        let spec = Self::parse_family(word, &mut settings).ok_or_else(|| {
            let names: Vec<_> = Self::FAMILIES.iter().map(|about| about.name).collect();
            let (last, others) = names.split_last().expect("there are methods");
            format!("the methods are {} and {last}", others.join(", "))
        })??;
        settings.finish(word).map(|()| spec)
    }
}

impl FromStr for Spec {
    type Err = SpecError;

    fn from_str(name: &str) -> Result<Self, SpecError> {
        Self::parse(name).map_err(|reason| SpecError { spec: name.to_owned(), reason })
    }
}
