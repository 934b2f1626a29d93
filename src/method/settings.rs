//! What follows the first word of a method's name, as in `:ltp,size=64`.

use std::ops::RangeInclusive;

use crate::descriptor::Descriptor;

/// The parts of a name that have not been used yet.
pub struct Settings<'a> {
    descriptor: Option<Descriptor>,
    pairs: Vec<(&'a str, &'a str)>,
}

impl<'a> Settings<'a> {
    /// Parts a name into its first word and its settings.
    pub fn split(name: &'a str) -> Result<(&'a str, Self), String> {
        let mut parts = name.split(',').map(str::trim);
        let head = parts.next().unwrap_or_default();
        let (word, descriptor) = match head.split_once(':') {
            Some((word, descriptor)) => {
                (word, Some(descriptor.parse::<Descriptor>().map_err(|error| error.to_string())?))
            }
            None => (head, None),
        };
        let mut settings = Self { descriptor, pairs: Vec::new() };
        for part in parts {
            let (key, value) = part
                .split_once('=')
                .ok_or_else(|| format!("`{part}` is not of the form key=value"))?;
            if settings.take(key).is_some() {
                return Err(format!("`{key}` is given twice"));
            }
            settings.pairs.push((key, value));
        }
        Ok((word, settings))
    }

    /// Takes the descriptor, if one is named.
    pub fn descriptor(&mut self) -> Option<Descriptor> {
        self.descriptor.take()
    }

    /// Takes a setting, if it is given.
    pub fn take(&mut self, key: &str) -> Option<&'a str> {
        let position = self.pairs.iter().position(|&(given, _)| given == key)?;
        Some(self.pairs.remove(position).1)
    }

    /// Takes a setting that is a whole number, if it is given.
    pub fn number(
        &mut self,
        key: &str,
        allowed: RangeInclusive<u32>,
    ) -> Result<Option<u32>, String> {
        self.take(key).map(|text| number(key, text, allowed)).transpose()
    }

    /// Fails if the method `word` has left anything unused.
    pub fn finish(self, word: &str) -> Result<(), String> {
        match (self.descriptor, self.pairs.first()) {
            (Some(_), _) => Err(format!("`{word}` takes no descriptor")),
            (_, Some((key, _))) => Err(format!("`{word}` has no setting `{key}`")),
            _ => Ok(()),
        }
    }
}

/// Reads the value of a setting that is a whole number.
pub fn number(key: &str, text: &str, allowed: RangeInclusive<u32>) -> Result<u32, String> {
    text.parse().ok().filter(|number| allowed.contains(number)).ok_or_else(|| {
        format!("`{key}` must be a whole number from {} to {}", allowed.start(), allowed.end())
    })
}
