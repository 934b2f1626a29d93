//! The methods reach their known figures on the data sets under `PATCHFIND_DATA`.

use std::env;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::workspace::finish;

/// A method's precision in percent.
fn precision(data_set: &str, method: &str, depth: &str) -> f64 {
    let scores = scores(data_set, &["--method", method, "--top", depth]);
    100.0 * scores["precision"][depth].as_f64().unwrap()
}

fn scores(data_set: &str, arguments: &[&str]) -> Value {
    let data = env::var_os("PATCHFIND_DATA").expect("PATCHFIND_DATA is not set");
    let mut command = Command::new(env!("CARGO_BIN_EXE_patchfind"));
    command.arg("eval").arg(Path::new(&data).join(data_set));
    let (succeeded, printed) = finish(command.arg("--json").args(arguments));
    assert!(succeeded, "{printed}");
    printed.lines().next().unwrap().parse().unwrap()
}

#[test]
#[ignore = "needs PATCHFIND_DATA"]
fn lbp_on_corel_1k() {
    let precision = precision("corel1k", "global:lbp", "10");
    assert!((precision - 69.0).abs() <= 2.0, "{precision}");
}

#[test]
#[ignore = "needs PATCHFIND_DATA"]
fn bof_lbp_on_corel_1k() {
    let precision = precision("corel1k", "global:bof-lbp", "10");
    assert!(precision >= 73.0, "{precision}");
}

#[test]
#[ignore = "needs PATCHFIND_DATA"]
fn block_division_on_corel_1k() {
    let precision = precision("corel1k", "blocks", "10");
    assert!(precision >= 74.0, "{precision}");
}

#[test]
#[ignore = "needs PATCHFIND_DATA"]
fn lbp_on_vistex() {
    let precision = precision("vistex640", "global:lbp", "16");
    assert!((precision - 82.9).abs() <= 1.5, "{precision}");
}

#[test]
#[ignore = "needs PATCHFIND_DATA"]
fn similar_on_corel_1k_and_vistex() {
    for (data_set, depth, least) in [("corel1k", "20", 89.0), ("vistex640", "16", 99.0)] {
        let precision = precision(data_set, "similar", depth);
        assert!(precision >= least, "{data_set}: {precision}");
    }
}

#[test]
#[ignore = "needs PATCHFIND_DATA"]
fn detail_on_crops_of_corel_1k() {
    let scores = scores("corel1k", &["--method", "detail", "--crops", "300"]);
    let share = |name: &str| scores[name].as_f64().unwrap();
    assert!(share("first") >= 0.98 && share("box") >= 0.95 && share("found") >= 0.95, "{scores}");
    assert!(share("found_without_source") <= 0.02, "{scores}");
}
