//! Finds out who made each turn from its *labels*: the words, signs or values of fields that stand beside every other
//! turn. In `north: 65 24/13` and `south: 31 24/20` they are `north` and `south`. No label has to be known in advance.
//! If there are none, turns that stand in two columns are told apart by their column.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::cast::colour_of;
use super::marks::{Fingerprint, Mark, MarkKind, number_of, text_under};
use super::turns::FoundTurn;
use crate::rules::Side;

/// A label may stand so many lines above its turn, as a sender does above a message.
const LINES_ABOVE: u8 = 3;
/// In fewer turns a word can come in every other one by chance.
const MIN_TURNS: usize = 8;
/// So many turns show which words take turns.
const TURNS_COUNTED: usize = 40;

/// Who made a turn, before it is known who has which colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mover {
    First,
    Second,
}

impl Mover {
    pub const BOTH: [Mover; 2] = [Mover::First, Mover::Second];

    pub fn other(self) -> Mover {
        Mover::BOTH[1 - self as usize]
    }

    pub fn side(self, of_first: Side) -> Side {
        match self {
            Mover::First => of_first,
            Mover::Second => of_first.opponent(),
        }
    }
}

#[derive(Default)]
pub(super) struct Labels {
    /// Who made each turn, or `None` where neither a label nor a column shows it.
    pub movers: Vec<Option<Mover>>,
    /// What each mover is called, as it is written.
    pub texts: [Vec<String>; 2],
    /// The labels are the values of fields.
    pub are_fields: bool,
    /// The colour of the first mover, by the name of the field that has the roll.
    pub colour_of_field: Option<Side>,
    /// The turns stand in two columns, and the first of them in the right one.
    pub begins_on_the_right: bool,
    /// The number that is written before each turn, if the turns are numbered.
    pub numbers: Vec<Option<u32>>,
}

/// A mark, and how many lines above its turn it stands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Feature {
    token: Label,
    lines_above: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Label {
    Field(Fingerprint),
    Colour(Side),
    Word(Fingerprint),
    Sign(char),
    /// The figure of `Player 1`.
    Seat(u16),
}

#[derive(Clone, Copy)]
struct LabelCount {
    count: usize,
    /// How often the turn before had it too.
    repeats: usize,
    last_turn: usize,
}

/// One place where a feature was seen: the index of the turn, the feature, and the index of its mark.
type Sighting = (usize, Feature, usize);

impl Labels {
    pub fn of(marks: &[Mark], text: &str, turns: &[FoundTurn]) -> Labels {
        let leads: Vec<Range<usize>> = (0..turns.len())
            .map(|turn| lead(marks, turns, turn))
            .collect();
        let numbers: Vec<Option<u32>> = leads
            .iter()
            .map(|lead| marks[lead.clone()].iter().find_map(number_of))
            .collect();
        let mut labels = Labels {
            movers: vec![None; turns.len()],
            ..Labels::default()
        };
        let row_starts = row_starts(marks, turns, &leads, &numbers);
        let sightings = sightings(marks, turns, &leads);
        let counted = turns.len().min(TURNS_COUNTED);
        let early = &sightings[..sightings.partition_point(|&(turn, ..)| turn < counted)];
        let alternating = alternating(early, counted, row_starts.is_none());
        if !labels.take_features(sightings, &alternating, marks, text)
            && let Some(starts) = row_starts
        {
            labels.take_columns(&starts);
        }
        if count_turns(&numbers) {
            labels.numbers = numbers;
        }
        labels
    }

    /// Gives each of the `alternating` features to one mover, and fills in `movers` and `texts` from them. Returns
    /// `false`, with nothing changed, if they do not tell two movers apart.
    fn take_features(
        &mut self,
        sightings: Vec<Sighting>,
        alternating: &[Feature],
        marks: &[Mark],
        text: &str,
    ) -> bool {
        let mut seen = sightings;
        seen.retain(|(_, feature, _)| alternating.contains(feature));
        let mut turns_with = [0; LINES_ABOVE as usize + 1];
        let mut last_turn = [usize::MAX; LINES_ABOVE as usize + 1];
        for &(turn, feature, _) in &seen {
            let distance = usize::from(feature.lines_above);
            turns_with[distance] +=
                usize::from(std::mem::replace(&mut last_turn[distance], turn) != turn);
        }
        let covers_turns =
            |lines_above: u8| 4 * turns_with[usize::from(lines_above)] > 3 * self.movers.len();
        let covered: Vec<bool> = (0..=LINES_ABOVE).map(covers_turns).collect();
        // The nearest feature leads, but a distance at which most turns have one counts first. Otherwise a word that
        // one player happens to use could win over the senders' names on the line above.
        let nearest = seen.iter().min_by_key(|(_, feature, _)| {
            (
                !covered[usize::from(feature.lines_above)],
                feature.lines_above,
            )
        });
        let Some(&(first_turn, leader, _)) = nearest else {
            return false;
        };
        let mut has_leader = vec![false; self.movers.len()];
        for &(turn, feature, _) in &seen {
            has_leader[turn] |= feature == leader;
        }
        let of_leader = Mover::BOTH[first_turn % 2];
        let owner = |wanted: &Feature| {
            let own = seen.iter().filter(|(_, feature, _)| feature == wanted);
            let with_leader = own.clone().filter(|&&(turn, ..)| has_leader[turn]).count();
            if 2 * with_leader > own.count() {
                of_leader
            } else {
                of_leader.other()
            }
        };
        let owners: Vec<(Feature, Mover)> = alternating
            .iter()
            .map(|feature| (*feature, owner(feature)))
            .collect();
        let is_short = self.movers.len() < MIN_TURNS;
        if !is_short && owners.iter().all(|&(_, mover)| mover == of_leader) {
            return false;
        }
        let owner = |feature: Feature| {
            owners
                .iter()
                .find(|(own, _)| *own == feature)
                .map(|&(_, mover)| mover)
        };
        let mut fullest: [&[Sighting]; 2] = [&[], &[]];
        for own in seen.chunk_by(|left, right| left.0 == right.0) {
            let near = own
                .iter()
                .filter(|(_, feature, _)| feature.lines_above == leader.lines_above);
            let mut movers = near.filter_map(|&(_, feature, _)| owner(feature));
            let Some(mover) = movers
                .next()
                .filter(|&first| movers.all(|other| other == first))
            else {
                continue;
            };
            self.movers[own[0].0] = Some(mover);
            let is_all_own = own
                .iter()
                .all(|&(_, feature, _)| owner(feature) == Some(mover));
            // The first turn may have a header's words above it.
            let is_better =
                own.len() > fullest[mover as usize].len() || fullest[mover as usize][0].0 == 0;
            if is_all_own && is_better {
                fullest[mover as usize] = own;
            }
        }
        // If both movers are named on the line above, as a chat's senders are, words on the turn's own line are only
        // habits of writing. Among them only a colour is kept as a label.
        let has_senders = covered[1]
            && fullest.iter().all(|own| {
                own.iter().any(|(_, feature, _)| {
                    feature.lines_above == 1 && matches!(feature.token, Label::Word(_))
                })
            });
        self.texts = fullest.map(|own| {
            let is_wanted = |&&(_, feature, at): &&Sighting| {
                !has_senders || feature.lines_above > 0 || colour_of(marks[at].text(text)).is_some()
            };
            phrases(
                &own.iter().filter(is_wanted).copied().collect::<Vec<_>>(),
                marks,
                text,
            )
        });
        self.are_fields = matches!(leader.token, Label::Field(_));
        for &(feature, mover) in &owners {
            if let Label::Colour(side) = feature.token {
                self.colour_of_field = Some(mover.side(side));
            }
        }
        true
    }

    /// Tells the movers apart by column, where a row has two turns. `starts` says for each turn whether it begins a
    /// row. A turn that is alone in its row gets no mover, because it may be either side's.
    fn take_columns(&mut self, starts: &[bool]) {
        self.begins_on_the_right = starts[0] && starts[1];
        let left = Mover::BOTH[usize::from(self.begins_on_the_right)];
        for (turn, &starts_row) in starts.iter().enumerate().skip(1) {
            if !starts_row {
                self.movers[turn - 1] = Some(left);
                self.movers[turn] = Some(left.other());
            }
        }
    }

    pub fn exist(&self) -> bool {
        self.texts.iter().any(|texts| !texts.is_empty())
    }
}

/// The marks between a turn and the start of its line or row, or the turn before it.
fn lead(marks: &[Mark], turns: &[FoundTurn], turn: usize) -> Range<usize> {
    let end = turns[turn].marks.start;
    let earliest = turn
        .checked_sub(1)
        .map_or(0, |before| turns[before].marks.end)
        .min(end);
    let line_end = marks[earliest..end].iter().rposition(Mark::ends_line);
    line_end.map_or(earliest, |at| earliest + at + 1)..end
}

fn token(mark: &Mark) -> Option<Label> {
    match mark.kind {
        MarkKind::Label(value) => Some(Label::Field(value)),
        MarkKind::Colour(side) => Some(Label::Colour(side)),
        MarkKind::Word(word) => Some(Label::Word(word)),
        MarkKind::Sign(',' | '.' | ';' | ':' | '(' | ')' | '[' | ']' | '"') => None,
        MarkKind::Sign(sign) => Some(Label::Sign(sign)),
        MarkKind::Number(number @ 0..=2) => Some(Label::Seat(number)),
        _ => None,
    }
}

/// What stands on each turn's own lines, and on the few above them.
fn sightings(marks: &[Mark], turns: &[FoundTurn], leads: &[Range<usize>]) -> Vec<Sighting> {
    let mut sightings = Vec::with_capacity(4 * turns.len());
    for (index, turn) in turns.iter().enumerate() {
        let next = turns
            .get(index + 1)
            .map_or(marks.len(), |next| next.marks.start)
            .max(turn.marks.end);
        let tail = marks[turn.marks.end..next].iter().position(Mark::ends_line);
        let end = turn.marks.end + tail.unwrap_or(0);
        let mut note = |at: usize, lines_above| {
            if let Some(token) = token(&marks[at]) {
                let lines_above = if matches!(token, Label::Field(_)) {
                    0
                } else {
                    lines_above
                };
                sightings.push((index, Feature { token, lines_above }, at));
            }
        };
        let own = leads[index].start..end;
        let mut has_field = false;
        for at in own {
            has_field |= marks[at].is_label();
            note(at, 0);
        }
        let earliest = index
            .checked_sub(1)
            .map_or(0, |before| turns[before].marks.end);
        let mut lines_above = 0;
        let mut end = leads[index].start;
        while !has_field && lines_above < LINES_ABOVE && end > earliest {
            let above = marks[earliest..end - 1].iter().rposition(Mark::ends_line);
            let start = match above {
                Some(at) => earliest + at + 1,
                None if index == 0 => 0,
                None => break,
            };
            lines_above += u8::from(start < end - 1);
            (start..end).for_each(|at| note(at, lines_above));
            if marks[start..end].iter().any(Mark::is_label) {
                break;
            }
            end = start;
        }
    }
    sightings
}

/// The features that about half of the turns have, and hardly ever two in a row.
fn alternating(sightings: &[Sighting], turns: usize, takes_plain_signs: bool) -> Vec<Feature> {
    let mut tallies: FxHashMap<Feature, LabelCount> = FxHashMap::default();
    let mut in_order = Vec::new();
    for &(turn, feature, _) in sightings {
        let tally = tallies.entry(feature).or_insert_with(|| {
            in_order.push(feature);
            LabelCount {
                count: 1,
                repeats: 0,
                last_turn: turn,
            }
        });
        if tally.last_turn != turn {
            tally.count += 1;
            tally.repeats += usize::from(tally.last_turn + 1 == turn);
            tally.last_turn = turn;
        }
    }
    in_order.retain(|feature| {
        let LabelCount { count, repeats, .. } = tallies[feature];
        match feature.token {
            Label::Sign(sign) if sign.is_ascii() && !takes_plain_signs => false,
            // A field that a layout names needs no more proof than that the other side has another value.
            Label::Field(_) | Label::Colour(_) => {
                (count < turns || turns < 3) && (turns < MIN_TURNS || 4 * count >= turns)
            }
            _ => turns >= MIN_TURNS && 3 * count >= turns && 5 * repeats <= count,
        }
    });
    in_order
}

/// The labels of one turn as text. Words that stand together are one, as a name and a surname are.
fn phrases(sightings: &[Sighting], marks: &[Mark], text: &str) -> Vec<String> {
    let is_capital = |mark: &Mark| mark.text(text).starts_with(char::is_uppercase);
    let stand_together = |left: &Sighting, right: &Sighting| {
        let Some(between) = marks.get(left.2 + 1..right.2) else {
            return false;
        };
        let [first, second] = [&marks[left.2], &marks[right.2]];
        let is_joining = |mark: &Mark| {
            matches!(mark.kind, MarkKind::Sign('.' | '-' | '_')) && first.touches(mark)
        };
        let is_glued = between.last().unwrap_or(first).touches(second);
        matches!(
            [first.kind, second.kind],
            [MarkKind::Word(_), MarkKind::Word(_) | MarkKind::Number(_)]
        ) && between.len() <= 1
            && between.iter().all(is_joining)
            && (is_glued || (is_capital(first) && is_capital(second)))
    };
    let mut phrases = Vec::new();
    for phrase in sightings.chunk_by(stand_together) {
        let (mut first, mut last) = (phrase[0].2, phrase[phrase.len() - 1].2);
        match marks[first].kind {
            MarkKind::Colour(_) => continue,
            MarkKind::Word(_) => {
                last = last.max(first + super::pattern::unspaced_length(&marks[first..]) - 1)
            }
            // The word of `Player 1` is the same for both.
            MarkKind::Number(_) if first > 0 && marks[first - 1].is_word() => first -= 1,
            _ => {}
        }
        let written = text_under(&marks[first..=last], text);
        let written = super::marks::unescaped(written);
        if !phrases
            .iter()
            .any(|known: &String| known.contains(&written))
        {
            phrases.push(written);
        }
    }
    phrases
}

/// For each turn whether it begins a row, if nearly every row has two.
fn row_starts(
    marks: &[Mark],
    turns: &[FoundTurn],
    leads: &[Range<usize>],
    numbers: &[Option<u32>],
) -> Option<Vec<bool>> {
    let begins_line =
        |turn: usize| leads[turn].start == 0 || marks[leads[turn].start - 1].ends_line();
    let has_new_number =
        |turn: usize| numbers[turn].is_some() && (turn == 0 || numbers[turn] != numbers[turn - 1]);
    // In a paragraph a line may end between a number and its turn.
    let follows_number = |turn: usize| {
        turn == 0
            || marks[turns[turn - 1].marks.end..]
                .iter()
                .take_while(|mark| !mark.is_play())
                .any(|mark| number_of(mark).is_some())
    };
    let with_two_a_row = |begins_row: &dyn Fn(usize) -> bool| {
        let mut starts: Vec<bool> = Vec::with_capacity(turns.len());
        let mut alone = 0;
        for turn in 0..turns.len() {
            let is_start = begins_row(turn);
            let is_like_last = starts.last() == Some(&is_start);
            alone += usize::from(is_like_last);
            if (is_like_last && !is_start) || 5 * (alone + 1) > turns.len() {
                return None;
            }
            starts.push(is_start);
        }
        Some(starts).filter(|starts| starts.len() >= MIN_TURNS)
    };
    with_two_a_row(&begins_line)
        .or_else(|| with_two_a_row(&has_new_number))
        .or_else(|| with_two_a_row(&follows_number))
}

/// Whether these numbers count the turns or their rows, and are no dates or times.
fn count_turns(numbers: &[Option<u32>]) -> bool {
    let written: Vec<u32> = numbers.iter().copied().flatten().collect();
    let rises = written
        .windows(2)
        .filter(|pair| pair[1] == pair[0].wrapping_add(1))
        .count();
    written.first().is_some_and(|&first| first <= 2) && 5 * rises >= 2 * numbers.len()
}
