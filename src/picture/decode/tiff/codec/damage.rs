//! What any codec says of a damaged strip or tile.

use crate::picture::decoder::Fault;

pub fn corrupt(cause: impl ToString) -> Fault {
    Fault::Corrupt(cause.to_string())
}

pub fn too_short() -> Fault {
    corrupt("a strip or tile ends too soon")
}

pub fn wrong_size() -> Fault {
    corrupt("a strip or tile is not the size that its directory gives")
}
