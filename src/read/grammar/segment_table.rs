//! The commonest segments, each known by its bytes in one look. That takes a third of the time of reading its figures.

use crate::record::Segment;

const SLOT_BITS: u32 = 13;
/// Found by trial. It gives each spelling a slot of its own, as the making of the table checks.
const MULTIPLIER: u64 = 0x44e5_0c08_5b40_21e9;
const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);
const POINTS: u8 = 24;
const LARGEST_DIE: u8 = 6;
const EMPTY: u64 = u64::MAX;

/// A slot has a segment's two points in its low bytes, and its spelling, of at most six bytes, above them.
/// There is one for `24/18` and `24-18` wherever one die can make the step in some numbering, and for `6/off`.
static SLOTS: [u64; 1 << SLOT_BITS] = {
    let mut slots = [EMPTY; 1 << SLOT_BITS];
    let mut from = 1;
    while from <= POINTS {
        add(&mut slots, from, Segment::OFF);
        let mut die = 1;
        while die <= LARGEST_DIE {
            add(&mut slots, from, (from + die - 1) % POINTS + 1);
            add(&mut slots, from, (from + POINTS - die - 1) % POINTS + 1);
            die += 1;
        }
        from += 1;
    }
    slots
};

const fn add(slots: &mut [u64], from: u8, to: u8) {
    let arrows = b"/-";
    let mut index = 0;
    while index < arrows.len() {
        let spelling = before(from, (before(to, 0) << 8) | arrows[index] as u64);
        assert!(
            slots[slot(spelling)] == EMPTY,
            "two spellings have one slot"
        );
        slots[slot(spelling)] = (spelling << 16) | u16::from_le_bytes([from, to]) as u64;
        index += 1;
    }
}

/// A point's figures, followed by these bytes. The first byte of a text is the lowest.
const fn before(point: u8, bytes: u64) -> u64 {
    match point {
        Segment::OFF => u32::from_le_bytes(*b"off\0") as u64,
        ..10 => (bytes << 8) | (b'0' + point) as u64,
        _ => before(point / 10, before(point % 10, bytes)),
    }
}

#[inline]
const fn slot(spelling: u64) -> usize {
    (spelling.wrapping_mul(MULTIPLIER) >> (u64::BITS - SLOT_BITS)) as usize
}

/// The length and the points of the segment that these eight bytes begin with, if it is in the table.
#[inline]
pub fn known_segment(bytes: u64) -> Option<(usize, [u8; 2])> {
    // A space, a comma and a line end all come before `-` in ASCII. This sets the top bit of the first such byte.
    let ends = bytes.wrapping_sub(EACH_BYTE * u64::from(b'-')) & !bytes & (EACH_BYTE << 7);
    let spelling = bytes & ((ends ^ ends.wrapping_sub(1)) >> 8);
    let found = SLOTS[slot(spelling)];
    if found >> 16 == spelling {
        Some((
            ends.trailing_zeros() as usize / 8,
            (found as u16).to_le_bytes(),
        ))
    } else {
        None
    }
}
