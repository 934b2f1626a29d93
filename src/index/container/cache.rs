//! What has been fetched: pieces of files, and the blocks and pages that were found in them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::block::Block;
use super::directory;
use super::table::{Kind, Location, Pointer};
use crate::index::hash::Hash;

/// What a pointer leads to, checked and ready for use.
#[derive(Clone)]
pub enum Node {
    Page(Arc<Vec<Pointer>>),
    Block(Arc<Block>),
}

impl Node {
    /// The pointers of a page.
    pub fn pointers(&self) -> &[Pointer] {
        match self {
            Self::Page(pointers) => pointers,
            Self::Block(_) => &[],
        }
    }

    pub fn into_block(self) -> Option<Arc<Block>> {
        match self {
            Self::Page(_) => None,
            Self::Block(block) => Some(block),
        }
    }
}

/// Bytes that are said to be part of a file. They are checked a node at a time, when it is wanted.
#[derive(Clone)]
pub struct Piece {
    pub offset: u32,
    pub bytes: Arc<Vec<u8>>,
}

impl Piece {
    /// What the pointer leads to, if that is here and intact.
    pub fn node(&self, pointer: &Pointer, kind: Kind) -> Option<Node> {
        let part = self.part(pointer.location)?;
        let bytes = &self.bytes[part.clone()];
        if Hash::of(bytes).checksum() != pointer.location.checksum {
            return None;
        }
        Some(match kind {
            Kind::Page => Node::Page(directory::read(bytes, pointer.records.clone())?.into()),
            _ => Node::Block(Block::read(&self.bytes, part, pointer, kind)?.into()),
        })
    }

    fn part(&self, location: Location) -> Option<Range<usize>> {
        let start = location.offset.checked_sub(self.offset)? as usize;
        Some(start..start + location.length as usize).filter(|part| part.end <= self.bytes.len())
    }
}

/// A node knows its records' numbers, and equal files can hold different stretches of a table.
type NodeKey = (Location, [u32; 2], Kind);

#[derive(Default)]
pub struct Cache {
    pieces: BTreeMap<(Hash, u32), Piece>,
    nodes: BTreeMap<NodeKey, Node>,
    /// The bytes that may still be kept. Once they are spent nothing is evicted, since a scan of
    /// more than fits would push out each piece just before its next use.
    pub room: usize,
}

impl Cache {
    /// Whether a node's bytes are here, intact or not.
    pub fn holds(&self, pointer: &Pointer) -> bool {
        self.piece(pointer.location).is_some()
    }

    pub fn node(&mut self, pointer: &Pointer, kind: Kind) -> Option<Node> {
        let key = key(pointer, kind);
        if let Some(node) = self.nodes.get(&key) {
            return Some(node.clone());
        }
        let node = self.piece(pointer.location)?.node(pointer, kind)?;
        self.nodes.insert(key, node.clone());
        Some(node)
    }

    /// Keeps a piece and the nodes that these pointers lead to, if there is room. Returns those
    /// nodes, or the same from a copy that has come meanwhile.
    pub fn keep(
        &mut self,
        piece: Piece,
        pointers: &[Pointer],
        nodes: Vec<Node>,
        kind: Kind,
    ) -> Vec<Node> {
        if let Some(known) = pointers.iter().map(|pointer| self.node(pointer, kind)).collect() {
            return known;
        }
        if let Some(room) = self.room.checked_sub(piece.bytes.len()) {
            self.room = room;
            self.pieces.insert((pointers[0].location.file.hash, piece.offset), piece);
            for (pointer, node) in pointers.iter().zip(&nodes) {
                self.nodes.insert(key(pointer, kind), node.clone());
            }
        }
        nodes
    }

    fn piece(&self, location: Location) -> Option<&Piece> {
        let hash = location.file.hash;
        let earlier = self.pieces.range((hash, 0)..=(hash, location.offset));
        earlier.rev().map(|(_, piece)| piece).find(|piece| piece.part(location).is_some())
    }
}

fn key(pointer: &Pointer, kind: Kind) -> NodeKey {
    (pointer.location, [pointer.records.start, pointer.records.end], kind)
}
