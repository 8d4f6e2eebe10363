//! The results in a line of text: two names with something between them, and a score or a word for who won.

use std::ops::Range;

use super::cues::Cue;
use super::entry::Pairing;
use super::roster::KnownNames;
use super::said::{Said, colour};
use super::tokens::{Token, TokenKind, has_kind, span_of};
use crate::read::grammar::BlockText;
use crate::record::Span;
use crate::rules::{BySide, Side};

/// A name, a patronymic and a surname, with one to spare.
const MAX_NAME_TOKENS: usize = 5;
/// Names with more than this between them are in different sentences.
const MAX_LINK_TOKENS: usize = 7;

/// What stands between two names, from the weakest sign that they played each other to the strongest.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub(super) enum PairingSign {
    /// Spaces, a comma or `and`.
    Bare,
    Dash,
    /// `v`, a verb or a score.
    Telling,
}

/// Two names, each as a range of tokens.
struct NameRanges {
    names: BySide<Range<usize>>,
    link: PairingSign,
}

/// A result, with how its line shows it.
pub(super) struct FoundResult {
    pub pairing: Pairing,
    pub link: PairingSign,
    /// The second name follows a verb, which in Russian changes it.
    pub is_declined: bool,
    /// It has a word for a walkover or for a match that was put off.
    pub tells_of_no_play: bool,
}

impl FoundResult {
    /// Whether it is a result by its own shape, whoever the players are.
    pub fn is_firm(&self) -> bool {
        self.link > PairingSign::Bare && self.pairing.is_decided()
    }

    fn bye(name: &str, span: Span) -> FoundResult {
        FoundResult {
            pairing: Pairing::bye(name, span),
            link: PairingSign::Telling,
            is_declined: false,
            tells_of_no_play: true,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct LineReader<'a> {
    pub source: BlockText<'a>,
    pub roster: &'a KnownNames,
}

impl<'a> LineReader<'a> {
    /// Every pair of names in a line, with what is said of it. A comma or the like may begin another.
    pub fn pairings(self, tokens: &[Token]) -> Vec<FoundResult> {
        if let Some(byes) = self.list_of_byes(tokens) {
            return byes;
        }
        let mut all = Vec::new();
        let mut start = 0;
        let mut clause_start = 0;
        let is_stop = |token: &Token| token.kind == TokenKind::Stop && !token.is_in_brackets;
        for clause in tokens.split_inclusive(is_stop) {
            let is_result = |found: &FoundResult| {
                found.link > PairingSign::Bare && found.pairing.verdict.is_some()
            };
            if clause_start > start
                && self.pairing(clause).is_some_and(|found| is_result(&found))
                && let Some(found) = self.pairing(&tokens[start..clause_start]).filter(is_result)
            {
                all.push(found);
                start = clause_start;
            }
            clause_start += clause.len();
        }
        all.extend(self.pairing(&tokens[start..]));
        all
    }

    /// How many different players the tokens name.
    pub fn count_players(self, tokens: &[Token]) -> usize {
        let mut names: Vec<&str> = self
            .names(tokens)
            .into_iter()
            .map(|name| self.text(tokens, &name))
            .collect();
        names.retain(|name| self.roster.has(name));
        names.sort_unstable();
        names.dedup();
        names.len()
    }

    fn pairing(self, tokens: &[Token]) -> Option<FoundResult> {
        let names = self.names(tokens);
        let pair = self.likeliest_pair(tokens, &names);
        let is_bye = has_kind(tokens, TokenKind::Cue(Cue::Bye));
        let are_players =
            |pair: &NameRanges| pair.names.0.iter().all(|name| self.is_known(tokens, name));
        match pair {
            Some(pair) if !is_bye || are_players(&pair) => Some(self.played(tokens, &pair)),
            _ if is_bye => self.bye(tokens, &names),
            _ => None,
        }
    }

    fn bye(self, tokens: &[Token], names: &[Range<usize>]) -> Option<FoundResult> {
        let mut known = names.iter().filter(|name| self.is_known(tokens, name));
        // With two players named, it is talk about who will have a bye.
        let name = match (known.next(), known.next(), names) {
            (Some(name), None, _) | (None, _, [name]) if tokens.len() <= 4 * MAX_NAME_TOKENS => {
                name
            }
            _ => return None,
        };
        let is_told_apart = self.is_known(tokens, name) || has_kind(tokens, TokenKind::Dash);
        is_told_apart.then(|| FoundResult::bye(self.text(tokens, name), span_of(tokens)))
    }

    /// `Byes: north, south and east`, with nothing after the cue but players.
    fn list_of_byes(self, tokens: &[Token]) -> Option<Vec<FoundResult>> {
        let cue = tokens
            .iter()
            .position(|token| token.kind == TokenKind::Cue(Cue::Bye))?;
        let (before, list) = (&tokens[..cue], &tokens[cue + 1..]);
        let names = self.names(list);
        let is_in_list = |(index, token): (usize, &Token)| {
            names.iter().any(|name| name.contains(&index))
                || token.is_in_brackets
                || token.kind == TokenKind::Stop
                || ["and", "и", "&"].contains(&token.text)
                || (index == 0 && matches!(token.kind, TokenKind::Dash | TokenKind::Other))
        };
        let is_list = names.len() > 1
            && self.count_players(before) == 0
            && names.iter().all(|name| self.is_known(list, name))
            && list.iter().enumerate().all(is_in_list);
        let bye = |name: &Range<usize>| {
            let span = tokens[0].span.joined(list[name.end - 1].span);
            FoundResult::bye(self.text(list, name), span)
        };
        is_list.then(|| names.iter().map(bye).collect())
    }

    fn played(self, tokens: &[Token], pair: &NameRanges) -> FoundResult {
        let BySide([first, second]) = &pair.names;
        let between = &tokens[first.end..second.start];
        let after = &tokens[second.end..];
        let mut names = BySide::from_fn(|side| self.text(tokens, &pair.names[side]));
        let mut said = Said::default();
        for token in between.iter().filter(|_| pair.link == PairingSign::Telling) {
            match token.kind {
                TokenKind::Cue(Cue::Wins) => said.victor = Some(Side::White),
                TokenKind::Cue(Cue::Loses) => said.victor = Some(Side::Black),
                TokenKind::Cue(Cue::Absent) => said.winner = Some(Side::Black),
                TokenKind::Cue(Cue::Walkover) | TokenKind::Plus => said.award_to(Side::White),
                _ => {}
            }
        }
        let declines = |token: &Token| {
            matches!(
                token.kind,
                TokenKind::Cue(Cue::Wins | Cue::Loses | Cue::Versus)
            ) && !token.text.is_ascii()
        };
        let is_declined = between.iter().any(declines);
        let undeclined = is_declined.then(|| self.roster.undeclined(names[Side::Black]));
        if let Some(Some(name)) = undeclined {
            names[Side::Black] = name;
        }
        said.take_facts(between);
        said.take_remarks(after, names);
        if !said.has_score() {
            // `5:3 north - south` has its score first, and `1. north - south` only a number.
            let before = &tokens[..first.start];
            let numbers = std::mem::take(&mut said.numbers);
            said.take_facts(before);
            said.numbers = numbers;
        }
        // In `north 6 / south 4 / east 3` the numbers are each player's total.
        let is_number = |token: &&Token| token.is_number();
        let beside_names = after
            .iter()
            .take_while(|token| !matches!(token.kind, TokenKind::Stop | TokenKind::Word));
        let are_beside_names =
            between.iter().chain(beside_names).filter(is_number).count() == said.numbers.len();
        let is_sentence = between
            .iter()
            .any(|token| token.is_word() && !token.is_in_brackets);
        if self.count_players(tokens) > 2 || !are_beside_names || is_sentence {
            said.numbers.clear();
        }
        said.is_unclear = !said.numbers.is_empty()
            && pair.link > PairingSign::Bare
            && self.count_players(tokens) == 2;
        let colour_in = |tokens: &[Token]| {
            let aside = tokens.iter().take_while(|token| token.is_in_brackets);
            aside.filter_map(|token| colour(token.text)).next()
        };
        let last = tokens
            .iter()
            .rfind(|token| !matches!(token.kind, TokenKind::Stop | TokenKind::Gap));
        let span = tokens[first.start]
            .span
            .joined(last.unwrap_or(&tokens[second.end - 1]).span);
        let tells_of_no_play = said.is_walkover || said.is_unplayed;
        let mut pairing = Pairing::new(names, said.verdict(), span);
        pairing.has_declined_name =
            undeclined == Some(None) && !pairing.names[Side::Black].is_ascii();
        if colour_in(between) == Some(Side::Black) || colour_in(after) == Some(Side::White) {
            pairing.swap_sides();
        }
        FoundResult {
            pairing,
            link: pair.link,
            is_declined,
            tells_of_no_play,
        }
    }

    /// Of the names that stand next to each other, the two that are players or are most plainly linked.
    fn likeliest_pair(self, tokens: &[Token], names: &[Range<usize>]) -> Option<NameRanges> {
        // A name that comes again after the pair is its winner's.
        let is_again = |place: usize| {
            place >= 2
                && names[place - 2..place]
                    .iter()
                    .any(|earlier| self.text(tokens, earlier) == self.text(tokens, &names[place]))
        };
        let is_linked = |place: usize| {
            link(&tokens[names[place - 2].end..names[place - 1].start]) > Some(PairingSign::Bare)
        };
        // A repeated name is the winner's only if the pair is linked or the line has just three names. Otherwise it may
        // be a town that two players have in common.
        let is_winner = |&place: &usize| is_again(place) && (is_linked(place) || names.len() == 3);
        let before_winner = (0..names.len()).find(is_winner);
        let pairs = names[..before_winner.unwrap_or(names.len())]
            .windows(2)
            .filter_map(|two| {
                let differ = self.text(tokens, &two[0]) != self.text(tokens, &two[1]);
                let link = link(&tokens[two[0].end..two[1].start]).filter(|_| differ)?;
                let names = BySide([two[0].clone(), two[1].clone()]);
                Some(NameRanges { names, link })
            });
        // Of equals the first is taken, as a later name is more likely to be in a remark.
        pairs.rev().max_by_key(|pair| {
            let recurring = pair
                .names
                .0
                .iter()
                .filter(|name| self.mentions(tokens, name) > 1);
            // In `north - south; 5:3; north` the score is after the pair, and the winner after that.
            let between = &tokens[pair.names[Side::White].end..pair.names[Side::Black].start];
            let is_in_one_clause = between
                .iter()
                .all(|token| token.kind != TokenKind::Stop || token.is_in_brackets);
            (
                pair.link > PairingSign::Bare,
                is_in_one_clause,
                recurring.count(),
                pair.link,
            )
        })
    }

    /// The runs of words that may be names.
    fn names(self, tokens: &[Token]) -> Vec<Range<usize>> {
        // A lower-case word that always stands before the same name, as in `дядя Жора`, counts as capitalised.
        let is_capital = |index: usize| {
            let is_particle = tokens
                .get(index + 1)
                .is_some_and(|next| self.roster.has_particle(tokens[index].text, next.text));
            is_particle || !tokens[index].text.starts_with(char::is_lowercase)
        };
        let mut runs: Vec<Range<usize>> = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            if !token.is_word() || token.is_in_brackets {
                continue;
            }
            match runs.last_mut() {
                Some(run) if run.end + 1 == index && self.is_inside_name(&tokens[run.end]) => {
                    run.end = index + 1
                }
                Some(run) if run.end == index && is_capital(run.start) == is_capital(index) => {
                    run.end = index + 1
                }
                _ => runs.push(index..index + 1),
            }
        }
        // Where names have capitals, a lower-case word such as `вчера` is a name only if the roster has it more than
        // once.
        let is_lower = |run: &Range<usize>| !is_capital(run.start);
        if self.roster.has_capitals() || runs.iter().filter(|run| !is_lower(run)).count() >= 2 {
            runs.retain(|run| !is_lower(run) || self.mentions(tokens, run) > 1);
        }
        let is_alone = runs.len() == 1;
        runs.into_iter()
            .flat_map(|run| self.names_in(tokens, run, is_alone))
            .filter(|name| name.len() <= MAX_NAME_TOKENS)
            .collect()
    }

    /// A run may be two names, as in `Иванов-Петров`, or a name and a word more, as in `Вчера Иванов`.
    fn names_in(self, tokens: &[Token], run: Range<usize>, is_alone: bool) -> Vec<Range<usize>> {
        let count = |part: &Range<usize>| self.mentions(tokens, part);
        if count(&run) > 1 || run.len() == 1 || run.len() > 2 * MAX_NAME_TOKENS {
            return vec![run];
        }
        let is_hyphen = |index: usize| tokens[index].kind == TokenKind::Hyphen;
        let halves = |cut: usize| vec![run.start..cut, cut + usize::from(is_hyphen(cut))..run.end];
        let cuts = || (run.start + 1..run.end).filter(|&cut| !is_hyphen(cut - 1));
        if let Some(cut) = cuts().find(|&cut| halves(cut).iter().all(|half| count(half) > 0))
            && (is_alone || is_hyphen(cut) || count(&run) == 0)
        {
            return halves(cut);
        }
        let hyphens: Vec<usize> = cuts().filter(|&cut| is_hyphen(cut)).collect();
        if is_alone && count(&run) == 0 {
            let is_beside_player = |cut: &usize| halves(*cut).iter().any(|half| count(half) > 0);
            let cut = match hyphens[..] {
                [cut] => Some(cut),
                [] if run.len().is_multiple_of(2) => Some(run.start + run.len() / 2),
                _ => hyphens.iter().copied().find(is_beside_player),
            };
            if let Some(cut) = cut {
                return halves(cut);
            }
        }
        let mut words = run.clone().map(|index| index..index + 1);
        match words.find(|word| count(word) > 1) {
            Some(word)
                if self.roster.has_single_words() && hyphens.is_empty() && word.end == run.end =>
            {
                vec![word]
            }
            _ => vec![run],
        }
    }

    fn is_inside_name(self, token: &Token) -> bool {
        token.kind == TokenKind::Hyphen || (token.text == "," && self.roster.has_commas)
    }

    fn is_known(self, tokens: &[Token], name: &Range<usize>) -> bool {
        self.roster.has(self.text(tokens, name))
    }

    /// How often the roster has seen the name.
    fn mentions(self, tokens: &[Token], name: &Range<usize>) -> u32 {
        self.roster.count(self.text(tokens, name))
    }

    fn text(self, tokens: &[Token], name: &Range<usize>) -> &'a str {
        &self.source.0[span_of(&tokens[name.clone()]).range()]
    }
}

/// How strongly the tokens between two names show that they played each other. `None` if they show the names unrelated.
fn link(between: &[Token]) -> Option<PairingSign> {
    let outside = || {
        between
            .iter()
            .filter(|token| !token.is_in_brackets && token.kind != TokenKind::Gap)
    };
    let numbers = outside().filter(|token| token.is_number());
    // In `north 2 wins each` the word is no verb.
    let counts_wins =
        |two: &[Token]| two[0].is_number() && two[1].text.eq_ignore_ascii_case("wins");
    if between.windows(2).any(counts_wins) {
        return None;
    }
    // In `north (2-0) and south (1-1)` each has a score of its own.
    let has_own_score = between
        .iter()
        .any(|token| token.is_in_brackets && token.is_score());
    let is_joined =
        outside().all(|token| matches!(token.kind, TokenKind::Stop | TokenKind::Cue(Cue::Filler)));
    if outside().count() > MAX_LINK_TOKENS
        || numbers.count() > 2
        || outside().filter(|token| token.is_score()).count() > 1
        || (has_own_score && is_joined && outside().count() > 0)
    {
        return None;
    }
    let mut link = PairingSign::Bare;
    let mut is_parted = false;
    for token in outside() {
        link = link.max(match token.kind {
            TokenKind::Score(_) | TokenKind::Awarded(_) => PairingSign::Telling,
            TokenKind::Cue(Cue::Versus | Cue::Wins | Cue::Loses | Cue::Walkover) => {
                PairingSign::Telling
            }
            TokenKind::Dash | TokenKind::Hyphen => PairingSign::Dash,
            TokenKind::Round(_) | TokenKind::Length(_) | TokenKind::Day => return None,
            _ => PairingSign::Bare,
        });
        is_parted |= token.kind == TokenKind::Stop && token.text != "|";
    }
    // In `north - 4 wins, south - 3` the names are a list.
    if is_parted
        && !outside().any(|token| matches!(token.kind, TokenKind::Score(_) | TokenKind::Awarded(_)))
    {
        Some(PairingSign::Bare)
    } else {
        Some(link)
    }
}
