//! The names, parameters and descriptions of the papers' three systems.

use std::fmt;

use super::{Blocks, Global, Paper, Primitive, Scheme, Step, Tiling};
use crate::descriptor::Descriptor;
use crate::method::settings::{self, Settings};
use crate::method::{About, Access, Family, Method, Preference, Table};

/// The most that one method may store for one picture, which keeps every file of a site small.
const LARGEST_RECORD: u64 = 4_000_000;

const TABLES: &[Table] = &[Table { name: "histograms", access: Access::Scan }];

impl Family for Global {
    const ABOUT: About = About {
        name: "global",
        syntax: ":DESCRIPTOR",
        label: "Overall pattern",
        summary: "Counts tiny patterns over the whole picture, wherever they are.",
        version: 1,
        tables: TABLES,
        locates: false,
        heat_map: false,
        confirms: false,
        finds: false,
        adjustable: false,
        preference: Preference { picture: 2, region: 3 },
    };
    const IN_DEFAULT_SITE: Option<Self> = Some(Self { descriptor: Descriptor::BOF_LBP });

    fn parse(settings: &mut Settings) -> Result<Self, String> {
        let descriptor = settings.descriptor().ok_or("name a descriptor, as in `global:lbp`")?;
        Ok(Self { descriptor })
    }

    fn method(self, size: u32) -> Result<Box<dyn Method>, String> {
        Ok(Box::new(Paper { scheme: self, size }))
    }
}

impl fmt::Display for Global {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", Self::ABOUT.name, self.descriptor)
    }
}

impl Family for Blocks {
    const ABOUT: About = About {
        name: "blocks",
        syntax: "[:DESCRIPTOR][,size=N][,overlap=N]",
        label: "Texture, block by block",
        summary: "Cuts pictures into blocks and pairs the most alike. It ignores colour.",
        version: 1,
        tables: TABLES,
        locates: false,
        heat_map: false,
        confirms: false,
        finds: false,
        adjustable: false,
        preference: Preference { picture: 1, region: 2 },
    };
    const IN_DEFAULT_SITE: Option<Self> = Some(Self::DEFAULT);

    fn parse(settings: &mut Settings) -> Result<Self, String> {
        let descriptor = per_pixel(settings.descriptor().unwrap_or(Self::DEFAULT.descriptor))?;
        let tiling = tiling(settings, Self::DEFAULT.tiling, descriptor, u16::MAX.into())?;
        Ok(Self { descriptor, tiling })
    }

    fn method(self, size: u32) -> Result<Box<dyn Method>, String> {
        within_limit(self, size, self.record_bytes(size))
    }
}

impl fmt::Display for Blocks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_tiled(f, Self::ABOUT.name, self.descriptor, self.tiling, Self::DEFAULT.tiling)
    }
}

impl Family for Primitive {
    const ABOUT: About = About {
        name: "primitive",
        syntax: "[:DESCRIPTOR][,size=N][,overlap=N][,step=N|half]",
        label: "Texture in a sliding window",
        summary: "Slides your box over every picture, at the same size. It ignores colour.",
        version: 1,
        tables: TABLES,
        locates: true,
        heat_map: true,
        confirms: false,
        finds: false,
        adjustable: false,
        preference: Preference { picture: 3, region: 1 },
    };
    const IN_DEFAULT_SITE: Option<Self> = Some(Self::DEFAULT);

    fn parse(settings: &mut Settings) -> Result<Self, String> {
        let descriptor = per_pixel(settings.descriptor().unwrap_or(Self::DEFAULT.descriptor))?;
        let tiling = tiling(settings, Self::DEFAULT.tiling, descriptor, Self::LARGEST_BLOCK)?;
        let step = match settings.take("step") {
            None => Self::DEFAULT.step,
            Some("half") => Step::Half,
            Some(blocks) => Step::Blocks(
                settings::number("step", blocks, 1..=u16::MAX.into())
                    .map_err(|why| why + ", or `half`")?,
            ),
        };
        Ok(Self { descriptor, tiling, step })
    }

    fn method(self, size: u32) -> Result<Box<dyn Method>, String> {
        within_limit(self, size, self.record_bytes(size))
    }

    fn reads_data_of(self, other: Self) -> bool {
        Self { step: other.step, ..self } == other
    }
}

impl fmt::Display for Primitive {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_tiled(f, Self::ABOUT.name, self.descriptor, self.tiling, Self::DEFAULT.tiling)?;
        match self.step {
            step if step == Self::DEFAULT.step => Ok(()),
            Step::Blocks(blocks) => write!(f, ",step={blocks}"),
            Step::Half => write!(f, ",step=half"),
        }
    }
}

fn within_limit(scheme: impl Scheme, size: u32, record: u64) -> Result<Box<dyn Method>, String> {
    if record > LARGEST_RECORD {
        return Err(format!(
            "it would store {} MB a picture, and the limit is {} MB; use larger blocks or less \
             overlap",
            record.div_ceil(1_000_000),
            LARGEST_RECORD / 1_000_000
        ));
    }
    Ok(Box::new(Paper { scheme, size }))
}

fn per_pixel(descriptor: Descriptor) -> Result<Descriptor, String> {
    descriptor.is_per_pixel().then_some(descriptor).ok_or_else(|| {
        format!(
            "`{descriptor}` describes a whole picture rather than giving each pixel a code, so it \
             cannot be cut into blocks; use `global:{descriptor}`"
        )
    })
}

fn tiling(
    settings: &mut Settings,
    default: Tiling,
    descriptor: Descriptor,
    largest: u32,
) -> Result<Tiling, String> {
    let smallest = 2 * descriptor.margin() + 1;
    let size = settings.number("size", smallest..=largest)?.unwrap_or(default.size);
    let unstated = if default.overlap < size { default.overlap } else { size / 2 };
    let overlap = settings.number("overlap", 0..=size - 1)?.unwrap_or(unstated);
    Ok(Tiling { size, overlap })
}

fn write_tiled(
    f: &mut fmt::Formatter,
    name: &str,
    descriptor: Descriptor,
    tiling: Tiling,
    default: Tiling,
) -> fmt::Result {
    f.write_str(name)?;
    if descriptor != Descriptor::LBP {
        write!(f, ":{descriptor}")?;
    }
    if tiling != default {
        write!(f, ",size={},overlap={}", tiling.size, tiling.overlap)?;
    }
    Ok(())
}
