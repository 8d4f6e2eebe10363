//! What the network is told about a position. Changing anything here needs new weights.

use crate::rules::{Checkers, Point};

/// A point has a unit each for its first, second and third checker, and one for the rest.
const UNITS: usize = 4;
const POINT_INPUTS: usize = 2 * 24 * UNITS;
const TRAITS: usize = 28;
pub(crate) const INPUTS: usize = POINT_INPUTS + 2 * TRAITS;

/// The inputs that differ between two positions, and by how much.
pub(crate) struct Changes {
    items: [(u16, f32); 256],
    len: usize,
}

impl Default for Changes {
    fn default() -> Self {
        Changes {
            items: [(0, 0.0); 256],
            len: 0,
        }
    }
}

impl Changes {
    /// Branchless, as whether an input changed cannot be predicted.
    #[inline(always)]
    fn push(&mut self, input: usize, change: f32) {
        self.items[self.len & 255] = (input as u16, change);
        self.len += usize::from(change != 0.0);
    }

    #[inline(always)]
    pub fn items(&self) -> &[(u16, f32)] {
        &self.items[..self.len]
    }
}

/// A position as the network sees it: the side that has just played, then the side on roll.
pub(crate) struct Inputs {
    sides: [Checkers; 2],
    traits: [[f32; TRAITS]; 2],
}

impl Inputs {
    /// Every input zero.
    pub const ZERO: Inputs = Inputs {
        sides: [Checkers::ALL_OFF; 2],
        traits: [[0.0; TRAITS]; 2],
    };

    #[inline(always)]
    pub fn new(waiting: Checkers, on_roll: Checkers) -> Inputs {
        let mut traits = [traits(waiting, on_roll), traits(on_roll, waiting)];
        // A lead counts for more as the race shortens.
        let (mine, theirs) = (traits[0][0], traits[1][0]);
        traits[0][TRAITS - 1] =
            (3.0 * (theirs - mine) / (mine + theirs + 0.05).sqrt()).clamp(-3.0, 3.0);
        Inputs {
            sides: [waiting, on_roll],
            traits,
        }
    }

    /// The plays of one roll differ from their start in few inputs, so the network adds only those.
    #[inline(always)]
    pub fn changes_from(&self, base: &Inputs, changes: &mut Changes) {
        changes.len = 0;
        for side in 0..2 {
            let (now, before) = (self.sides[side], base.sides[side]);
            for point in now.differences(before) {
                let first = (side * 24 + usize::from(point.number()) - 1) * UNITS;
                let (now, before) = (units(now.on(point)), units(before.on(point)));
                (0..UNITS).for_each(|unit| changes.push(first + unit, now[unit] - before[unit]));
            }
            for index in 0..TRAITS {
                changes.push(
                    POINT_INPUTS + side * TRAITS + index,
                    self.traits[side][index] - base.traits[side][index],
                );
            }
        }
    }
}

#[inline(always)]
fn units(count: u8) -> [f32; UNITS] {
    [
        f32::from(count > 0),
        f32::from(count > 1),
        f32::from(count > 2),
        f32::from(count.saturating_sub(3)) * 0.25,
    ]
}

/// For each pattern of held points among the twelve ahead of a checker (bit 11 is the nearest),
/// how many of the 36 throws cannot take it two steps.
static HINDRANCE: [u8; 4096] = {
    const fn held(pattern: usize, distance: usize) -> bool {
        pattern >> (12 - distance) & 1 == 1
    }
    let mut table = [0; 4096];
    let mut case = 0;
    while case < 4096 * 36 {
        let (pattern, first, second) = (case / 36, case % 6 + 1, case / 6 % 6 + 1);
        if held(pattern, first + second) || (held(pattern, first) && held(pattern, second)) {
            table[pattern] += 1;
        }
        case += 1;
    }
    table
};

/// The length and the lowest point of the longest run in a mask.
#[inline(always)]
fn longest_run(mut mask: u32) -> (u32, u32) {
    let (mut length, mut last) = (0, 1);
    while mask != 0 {
        (length, last) = (length + 1, mask);
        mask &= mask >> 1;
    }
    (length, last.ilog2())
}

/// What a player would notice about one side, each scaled to about 0 to 1.
#[inline(always)]
fn traits(mine: Checkers, theirs: Checkers) -> [f32; TRAITS] {
    let (occupied, rearmost) = (mine.occupied(), mine.rearmost());
    let in_the_way = theirs.held() & (rearmost.bit() - 1);
    let (run, run_start) = longest_run(in_the_way);
    let hindrance = |point: Point| {
        u32::from(HINDRANCE[(u64::from(in_the_way) << 12 >> point.number()) as usize & 4095])
    };

    let (mut pips, mut pips_to_home, mut away, mut crossings, mut spares) = (0, 0, 0, 0, 0);
    let (mut hindered, mut most_hindered, mut behind_run, mut free_pips) = (0, 0, 0, 0);
    for (point, count) in mine.stacks() {
        let (number, count) = (u32::from(point.number()), u32::from(count));
        let (to_home, behind) = (
            number.saturating_sub(6),
            u32::from(run >= 3 && number > run_start),
        );
        pips += count * number;
        pips_to_home += count * to_home;
        away += count * to_home.min(1);
        crossings += count * to_home.div_ceil(6);
        spares |= u32::from(count > 1 && to_home > 0) << number;
        hindered += count * hindrance(point);
        most_hindered = most_hindered.max(hindrance(point));
        behind_run += count * behind;
        free_pips += (count - 1) * to_home * (1 - behind);
    }

    let (mut stuck, mut blocked_steps, mut spare_dice) = ([0.0; 6], 0, 0);
    for (stuck, die) in stuck.iter_mut().zip(1..) {
        let open = !(in_the_way << die) & !1 << die;
        *stuck = f32::from(occupied & open == 0 && away > 0);
        blocked_steps += (occupied & in_the_way << die).count_ones();
        spare_dice += u32::from(spares & open != 0);
    }
    let on_head = u32::from(mine.on(Point::HEAD));
    let exits_held = (in_the_way >> 18).count_ones();
    let per = |value: u32, scale: f32| value as f32 * (1.0 / scale);
    [
        per(pips, 200.0),
        per(pips_to_home, 150.0),
        per(away, 15.0),
        per(mine.off().into(), 8.0),
        f32::from(mine.off() > 0),
        per(rearmost.number().into(), 24.0),
        stuck[0],
        stuck[1],
        stuck[2],
        stuck[3],
        stuck[4],
        stuck[5],
        per(blocked_steps, 16.0),
        per(exits_held * on_head.min(1), 4.0),
        per(exits_held * on_head, 20.0),
        per(hindered, 250.0),
        per(most_hindered, 36.0),
        per(hindrance(rearmost), 36.0),
        per(run, 6.0),
        f32::from(run >= 5),
        f32::from(run >= 6),
        per(behind_run * run, 40.0),
        per(spare_dice, 6.0),
        per(free_pips, 80.0),
        per(in_the_way.count_ones(), 10.0),
        per(crossings, 25.0),
        f32::from(in_the_way == 0),
        0.0,
    ]
}
