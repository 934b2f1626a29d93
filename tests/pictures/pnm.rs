//! Netpbm's formats, as text and as bytes.

use patchfind::picture::{Format, PictureError};

use crate::files::{read, try_read};

fn pam(depth: u8, highest: u16, kind: &str, samples: &[u8]) -> Vec<u8> {
    let header = format!("P7\nWIDTH 2\nHEIGHT 1\nDEPTH {depth}\nMAXVAL {highest}\n{kind}ENDHDR\n");
    [header.as_bytes(), samples].concat()
}

#[test]
fn samples_are_shares_of_the_highest_value() {
    let greys: [(&[u8], [u8; 2]); 7] = [
        (b"P1\n# 1 is black\n2 1\n10", [0, 255]),
        (b"P4 2 1\n\x80", [0, 255]),
        (b"P2\r\n2 1\r\n15\r\n3 15\r\n", [51, 255]),
        (b"P5 2 1 255\n\n ", [10, 32]),
        (b"P5 2 1 1000\n\x00\xC8\x03\xE8", [51, 255]),
        (b"P5 2 1 65535\n\x33\x00\xFF\xFF", [51, 255]),
        (&pam(1, 1, "TUPLTYPE BLACKANDWHITE\n", &[0, 1]), [0, 255]),
    ];
    for (file, expected) in greys {
        assert_eq!(*read(file), *expected.map(|grey| [grey; 3]).as_flattened(), "{file:?}");
    }
    for file in [&b"P3 1 1 5 1 2 5"[..], b"P6 1 1 5\n\x01\x02\x05"] {
        assert_eq!(*read(file), [51, 102, 255]);
    }
}

#[test]
fn alpha_is_flattened() {
    let file = pam(4, 255, "TUPLTYPE RGB_ALPHA\n", &[9, 8, 7, 255, 9, 8, 7, 0]);
    assert_eq!(*read(&file), [9, 8, 7, 255, 255, 255]);
}

#[test]
fn a_float_map_is_read_from_the_bottom_up_in_either_byte_order() {
    let little = [0.2, 1.0].map(f32::to_le_bytes);
    let grey = [b"Pf\n1 2\n-1.0\n", little.as_flattened()].concat();
    assert_eq!(*read(&grey), [255, 255, 255, 51, 51, 51]);
    let big = [0.2, 0.4, 1.0].map(f32::to_be_bytes);
    assert_eq!(*read(&[b"PF\n1 1\n1.0\n", big.as_flattened()].concat()), [51, 102, 255]);
}

#[test]
fn a_file_with_too_few_samples_is_truncated() {
    for file in ["P1 2 2 101", "P2 2 2 9 1 2 3", "P6 2 2 255\nabc", "Pf 2 2 -1\nabcd"] {
        assert_eq!(try_read(file.as_bytes()), Err(PictureError::Truncated(Format::Pnm)), "{file}");
    }
}

#[test]
fn wide_samples_of_no_stated_kind_are_not_misread() {
    let outcome = try_read(&pam(1, 65535, "", &[1, 2, 3, 4]));
    assert!(matches!(outcome, Err(PictureError::Unsupported(Format::Pnm, _))));
}
