//! The kinds of material, and how many pictures there are of each.

mod brick;
mod cloth;
mod stone;
mod tile;
mod wood;
mod zellige;

use super::kind::Kind;

pub const AZULEJOS: Kind = Kind::new("azulejos", "ceramic", 32, tile::glazed);
pub const BRICK: Kind = Kind::new("brick", "masonry", 12, brick::wall);
pub const ENCAUSTIC: Kind = Kind::new("encaustic", "ceramic", 40, tile::encaustic);
pub const KILIMS: Kind = Kind::new("kilims", "textile", 18, cloth::kilim);
pub const MARBLE: Kind = Kind::new("marble", "stone", 16, stone::marble);
pub const PLAIN_TILES: Kind = Kind::new("plain-tiles", "ceramic", 20, zellige::plain);
pub const TARTANS: Kind = Kind::new("tartans", "textile", 20, cloth::tartan);
pub const TERRAZZO: Kind = Kind::new("terrazzo", "stone", 14, stone::terrazzo);
pub const WEAVES: Kind = Kind::new("weaves", "textile", 20, cloth::weave);
pub const WOOD: Kind = Kind::new("wood", "timber", 18, wood::boards);
pub const ZELLIGE: Kind = Kind::new("zellige", "ceramic", 36, zellige::stars);
