//! What a player would notice about a position, as numbers for the network. Changing anything here needs new weights.
//!
//! This runs for every play that is rated, so tests are turned into 0 or 1 and multiplied, where a branch would be
//! mispredicted.

use crate::rules::{Checkers, Dice, Point};

/// How many traits each side has.
pub(super) const TRAITS: usize = 28;
const PIPS_TRAIT: usize = 0;
const LEAD_TRAIT: usize = TRAITS - 1;
const MAX_LEAD: f32 = 3.0;

/// The board has four quarters of this many points, and the home is the last of them.
const QUARTER: u32 = 6;
/// A six takes a checker from the head to this point, and a smaller die to one above it.
const FURTHEST_EXIT: u32 = 18;
/// A shorter run of held points traps nothing.
const MIN_TRAPPING_RUN: u32 = 3;

/// Two dice take a checker no further than this.
const REACH: usize = 12;
const PATTERNS: usize = 1 << REACH;

/// For each pattern of held points among the twelve ahead of a checker (bit 11 is the nearest),
/// how many of the 36 throws cannot take it two steps.
static HINDRANCE: [u8; PATTERNS] = {
    let mut table = [0; PATTERNS];
    let mut pattern = 0;
    while pattern < PATTERNS {
        table[pattern] = hindered_throws(pattern);
        pattern += 1;
    }
    table
};

const fn hindered_throws(pattern: usize) -> u8 {
    let mut hindered = 0;
    let mut throw = 0;
    while throw < Dice::THROWS as usize {
        let first = throw % 6 + 1;
        let second = throw / 6 + 1;
        let both_stops_held = is_held(pattern, first) && is_held(pattern, second);
        if both_stops_held || is_held(pattern, first + second) {
            hindered += 1;
        }
        throw += 1;
    }
    hindered
}

const fn is_held(pattern: usize, distance: usize) -> bool {
    ((pattern >> (REACH - distance)) & 1) == 1
}

/// How many of the 36 throws cannot take a checker two steps from a point.
#[inline(always)]
fn hindrance(point: Point, held: u32) -> u32 {
    // The two shifts bring the twelve points below this one to the lowest twelve bits.
    let ahead = (u64::from(held) << REACH) >> point.number();
    u32::from(HINDRANCE[ahead as usize % PATTERNS])
}

/// Held points in a row.
#[derive(Clone, Copy)]
struct HeldPoints {
    length: u32,
    lowest: u32,
}

impl HeldPoints {
    /// The longest run in a mask. Of several as long, it is the highest.
    #[inline(always)]
    fn longest(mut mask: u32) -> HeldPoints {
        let mut length = 0;
        let mut starts: u32 = 1;
        // Each round takes the top point off every run, so the last points left are where the longest runs begin.
        while mask != 0 {
            length += 1;
            starts = mask;
            mask &= mask >> 1;
        }
        HeldPoints {
            length,
            lowest: starts.ilog2(),
        }
    }
}

/// Sums over one side's checkers.
#[derive(Default)]
struct Totals {
    pips: u32,
    pips_to_home: u32,
    /// The checkers that are not home.
    away: u32,
    /// How often a checker has yet to pass into the next quarter before all are home.
    crossings: u32,
    /// The mask of the points outside the home that a checker can leave without giving the point up.
    spares: u32,
    /// The [`hindrance`] of all checkers together, and of the one that has most.
    hindered: u32,
    most_hindered: u32,
    /// The checkers that are trapped behind the opponent's longest run.
    behind_run: u32,
    /// The pips that checkers past that run can play on the way home without giving up a point.
    free_pips: u32,
}

impl Totals {
    #[inline(always)]
    fn of(mine: Checkers, in_the_way: u32, run: HeldPoints) -> Totals {
        let mut totals = Totals::default();
        for (point, count) in mine.stacks() {
            let number = u32::from(point.number());
            let count = u32::from(count);
            let to_home = number.saturating_sub(QUARTER);
            let behind = u32::from(run.length >= MIN_TRAPPING_RUN && number > run.lowest);
            let hindrance = hindrance(point, in_the_way);
            totals.pips += count * number;
            totals.pips_to_home += count * to_home;
            totals.away += count * to_home.min(1);
            totals.crossings += count * to_home.div_ceil(QUARTER);
            totals.spares |= u32::from(count > 1 && to_home > 0) << number;
            totals.hindered += count * hindrance;
            totals.most_hindered = totals.most_hindered.max(hindrance);
            totals.behind_run += count * behind;
            totals.free_pips += (count - 1) * to_home * (1 - behind);
        }
        totals
    }
}

/// How well each of the six faces can be played.
#[derive(Default)]
struct Mobility {
    /// For each face, 1 if it cannot be played while checkers are still on their way home.
    stuck: [f32; 6],
    /// The pairs of an occupied point and a face that lead to a held point.
    blocked_steps: u32,
    /// The faces that can be played without giving up a point.
    spare_dice: u32,
}

impl Mobility {
    #[inline(always)]
    fn of(mine: Checkers, in_the_way: u32, totals: &Totals) -> Mobility {
        let occupied = mine.occupied();
        let mut mobility = Mobility::default();
        for (stuck, pips) in mobility.stuck.iter_mut().zip(1..) {
            // Shifting a mask up by a die gives the points from which that die leads into it.
            let blocked = in_the_way << pips;
            let stays_on_board = !Point::OFF.bit() << pips;
            let open = stays_on_board & !blocked;
            *stuck = f32::from((occupied & open) == 0 && totals.away > 0);
            mobility.blocked_steps += (occupied & blocked).count_ones();
            mobility.spare_dice += u32::from((totals.spares & open) != 0);
        }
        mobility
    }
}

/// The traits of the side that has just played, and then those of the side on roll.
#[inline(always)]
pub(super) fn of_both(waiting: Checkers, on_roll: Checkers) -> [[f32; TRAITS]; 2] {
    let mut traits = [of_side(waiting, on_roll), of_side(on_roll, waiting)];
    let [mine, theirs] = &mut traits;
    mine[LEAD_TRAIT] = lead(mine[PIPS_TRAIT], theirs[PIPS_TRAIT]);
    traits
}

/// A lead in pips counts for more as the race shortens.
#[inline(always)]
fn lead(my_pips: f32, their_pips: f32) -> f32 {
    let lead = 3.0 * (their_pips - my_pips) / (my_pips + their_pips + 0.05).sqrt();
    lead.clamp(-MAX_LEAD, MAX_LEAD)
}

/// One side's traits. Each is divided by about the most that it reaches in play, so that all run from 0 to about 1.
#[inline(always)]
fn of_side(mine: Checkers, theirs: Checkers) -> [f32; TRAITS] {
    let rearmost = mine.rearmost();
    let in_the_way = theirs.held() & rearmost.below();
    let run = HeldPoints::longest(in_the_way);
    let totals = Totals::of(mine, in_the_way, run);
    let mobility = Mobility::of(mine, in_the_way, &totals);
    let on_head = u32::from(mine.on(Point::HEAD));
    let exits_held = (in_the_way >> FURTHEST_EXIT).count_ones();
    [
        scaled(totals.pips, 200.0),
        scaled(totals.pips_to_home, 150.0),
        scaled(totals.away, 15.0),
        scaled(mine.off().into(), 8.0),
        f32::from(mine.off() > 0),
        scaled(rearmost.number().into(), 24.0),
        mobility.stuck[0],
        mobility.stuck[1],
        mobility.stuck[2],
        mobility.stuck[3],
        mobility.stuck[4],
        mobility.stuck[5],
        scaled(mobility.blocked_steps, 16.0),
        scaled(exits_held * on_head.min(1), 4.0),
        scaled(exits_held * on_head, 20.0),
        scaled(totals.hindered, 250.0),
        scaled(totals.most_hindered, 36.0),
        scaled(hindrance(rearmost, in_the_way), 36.0),
        scaled(run.length, 6.0),
        f32::from(run.length >= 5),
        f32::from(run.length >= 6),
        scaled(totals.behind_run * run.length, 40.0),
        scaled(mobility.spare_dice, 6.0),
        scaled(totals.free_pips, 80.0),
        scaled(in_the_way.count_ones(), 10.0),
        scaled(totals.crossings, 25.0),
        f32::from(in_the_way == 0),
        // The last place is for the lead, which needs the traits of both sides.
        0.0,
    ]
}

/// The scale is a constant, so this is one multiplication, which is quicker than a division.
#[inline(always)]
fn scaled(value: u32, scale: f32) -> f32 {
    value as f32 * (1.0 / scale)
}
