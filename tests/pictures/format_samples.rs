//! Other people's files, in the `formats` folder under `PATCHFIND_DATA`.

use std::path::Path;
use std::{env, fs};

use crate::files::try_read;

#[test]
#[ignore = "needs PATCHFIND_DATA"]
fn every_sample_is_read_but_for_two_exotic_jpegs() {
    let data = env::var_os("PATCHFIND_DATA").expect("PATCHFIND_DATA is not set");
    let list = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let samples: Vec<_> = list(&Path::new(&data).join("formats"))
        .flat_map(|folder| list(&folder).collect::<Vec<_>>())
        .filter(|path| !path.ends_with("LICENSE.txt"))
        .collect();
    let refusal = |path: &std::path::PathBuf| {
        let error = try_read(&fs::read(path).unwrap()).err()?;
        Some(format!("{}: {error}", path.file_name()?.display()))
    };
    let mut refused: Vec<_> = samples.iter().filter_map(refusal).collect();
    refused.sort();
    assert_eq!(samples.len(), 282);
    assert_eq!(
        refused,
        [
            "testimgari.jpg: this kind of JPEG is not supported: arithmetic coding",
            "testorig12.jpg: this kind of JPEG is not supported: 12-bit samples",
        ]
    );
}
