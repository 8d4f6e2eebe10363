//! A line of talk as names, colours and other words. A name is known by its look, and by being no word of a record.

use std::borrow::Cow;

use crate::read::forms::{Field, field};
use crate::read::grammar::players::MAX_WORDS_A_NAME;
use crate::read::grammar::words::{Word, whole_word};
use crate::read::layout::marks::{Mark, MarkKind, lines, span_of, text_under, unescaped};
use crate::read::layout::pattern::unspaced_length;
use crate::record::{Span, folded, month};
use crate::rules::Side;

/// A longer line is not looked at past so many words and signs.
const MAX_MARKS_A_LINE: usize = 200;
const MAX_QUOTES_OF_A_PERSON: usize = 3;
const LONGEST_ELLIPSIS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Term {
    Name(String),
    Colour(Side),
    /// A word of the vocabulary, as it is written.
    Known(Word, String),
    /// Any other word.
    Plain(String),
    Figures(String),
    Sign(char),
    Break,
}

pub(super) struct Talk {
    /// Who sent it, in a chat.
    pub sender: Option<String>,
    pub terms: Vec<Term>,
    pub span: Span,
}

pub(super) fn has_known_word(terms: &[Term], wanted: impl Fn(Word) -> bool) -> bool {
    terms
        .iter()
        .any(|term| matches!(term, Term::Known(word, _) if wanted(*word)))
}

fn written_words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|sign: char| !sign.is_alphanumeric())
        .filter(|word| !word.is_empty())
}

/// The words of a name in lower case.
pub(super) fn words_of(name: &str) -> Vec<String> {
    let words: Vec<String> = written_words(name)
        .map(|word| word.chars().map(folded).collect())
        .collect();
    if words.is_empty() {
        vec![name.into()]
    } else {
        words
    }
}

/// Whether [`words_of`] would give the same for both.
pub(super) fn has_same_words(left: &str, right: &str) -> bool {
    let letters = |name| written_words(name).flat_map(|word| word.chars().map(folded).chain([' ']));
    left == right || (written_words(left).next().is_some() && letters(left).eq(letters(right)))
}

fn colour_of_sign(sign: char) -> Option<Side> {
    match sign {
        '⚪' | '○' | '◯' | '⬜' | '□' | '◻' | '◽' | '▫' | '🤍' | '♔'..='♙' | '⛀' | '⛁' => {
            Some(Side::White)
        }
        '⚫' | '●' | '⬤' | '⬛' | '■' | '◼' | '◾' | '▪' | '🖤' | '♚'..='♟' | '⛂' | '⛃' => {
            Some(Side::Black)
        }
        _ => None,
    }
}

/// The colour that a label or a value is: a word, an initial or a sign.
pub(in crate::read::layout) fn colour_of(label: &str) -> Option<Side> {
    let label = label.trim_end_matches(['.', '\u{fe0f}']);
    // An enum is often written with its type, as in `Color.WHITE`.
    let last = label.rsplit(['.', '_', ':']).next().unwrap_or(label);
    match whole_word(last.as_bytes()) {
        Word::Side(side) => Some(side),
        Word::Initial(side) if last == label => Some(side),
        _ if last.eq_ignore_ascii_case("light") => Some(Side::White),
        _ if last.eq_ignore_ascii_case("dark") => Some(Side::Black),
        _ => label.chars().next().and_then(colour_of_sign),
    }
}

/// Whether a word looks like a name or a part of one, and means nothing in a record.
pub(super) fn is_name_like(word: &str) -> bool {
    let is_handle =
        word.contains(['_', '@']) || (word.contains(char::is_numeric) && word.chars().count() > 3);
    let has_no_small_letter_first =
        word.starts_with(|sign: char| sign.is_alphabetic() && !sign.is_lowercase());
    let is_known = || {
        let is_short = word.chars().count() <= 2;
        let is_month = || word.chars().count() > 4 && month(&word.to_lowercase()).is_some();
        !is_short
            && (whole_word(word.as_bytes()) != Word::Other
                || field(word) != Field::Unknown
                || is_month())
    };
    word.contains(char::is_alphabetic) && (is_handle || has_no_small_letter_first) && !is_known()
}

impl Talk {
    /// The lines that have anything on them. `labels` are taken for names, whatever they look like.
    pub fn of_lines(marks: &[Mark], text: &str, labels: &[&str]) -> Vec<Talk> {
        let mut all: Vec<Talk> = Vec::new();
        let mut sender_above = None;
        for line in lines(marks) {
            let mut talk = Talk::of(&line[..line.len().min(MAX_MARKS_A_LINE)], text, labels);
            if talk.sender.is_some() && talk.terms.is_empty() {
                sender_above = talk.sender;
            } else if !talk.terms.is_empty() {
                talk.sender = talk.sender.or(sender_above.clone());
                all.push(talk);
            }
        }
        all
    }

    pub fn of(line: &[Mark], text: &str, labels: &[&str]) -> Talk {
        let is_text = |mark: &&Mark| {
            !matches!(
                mark.kind,
                MarkKind::Fact { .. }
                    | MarkKind::Label(_)
                    | MarkKind::Event(..)
                    | MarkKind::Order
                    | MarkKind::Block(_)
                    | MarkKind::Board(_)
                    | MarkKind::TurnNumber(_)
                    | MarkKind::Colour(_)
            ) && !mark.ends_line()
        };
        let marks = without_markup(line.iter().filter(is_text).copied().collect(), text);
        let mut talk = Talk {
            sender: None,
            terms: Vec::new(),
            span: span_of(&marks),
        };
        let mut at = 0;
        while at < marks.len() {
            let (term, length) = term(&marks[at..], text, labels, talk.terms.last());
            talk.terms.push(term);
            at += length;
        }
        // A program's quotes are no part of what it says.
        if talk
            .terms
            .iter()
            .filter(|term| **term == Term::Sign('"'))
            .count()
            > MAX_QUOTES_OF_A_PERSON
        {
            talk.terms.retain(|term| *term != Term::Sign('"'));
        }
        while talk.terms.last() == Some(&Term::Break) {
            talk.terms.pop();
        }
        // `⚪ White` says one thing twice.
        talk.terms
            .dedup_by(|later, earlier| matches!(later, Term::Colour(_)) && later == earlier);
        talk.take_values_for_names();
        let field = line.iter().find(|mark| mark.is_label());
        match field {
            Some(label) => talk.sender = Some(unescaped(label.text(text))),
            None => talk.take_sender(labels),
        }
        talk
    }

    /// In `W:north`, `white = north` and `north (white)` the word is a name, whatever its first letter.
    fn take_values_for_names(&mut self) {
        for at in 0..self.terms.len() {
            let ends_clause = matches!(
                self.terms.get(at + 1),
                None | Some(Term::Sign(_) | Term::Break | Term::Colour(_))
            );
            let follows_colour = matches!(
                self.terms[..at],
                [.., Term::Colour(_), Term::Sign(':' | '=' | '-')]
                    | [
                        ..,
                        Term::Colour(_),
                        Term::Sign(':' | '='),
                        Term::Sign('"' | '\'')
                    ]
            );
            let has_colour_after = matches!(
                self.terms[at + 1..],
                [Term::Sign('('), Term::Colour(_), Term::Sign(')'), ..]
            );
            if let Term::Plain(word) = &self.terms[at]
                && ((follows_colour && ends_clause) || has_colour_after)
            {
                self.terms[at] = Term::Name(word.clone());
            }
        }
    }

    /// `18:05 - north: hello`, `<north> hello`, or `north, [18:05]` above a message.
    fn take_sender(&mut self, labels: &[&str]) {
        let is_time = |term: &Term| match term {
            Term::Figures(_) | Term::Sign(_) | Term::Break => true,
            Term::Name(word) | Term::Plain(word) | Term::Known(_, word) => {
                word.chars().count() <= 2 && !labels.contains(&word.as_str())
            }
            Term::Colour(_) => false,
        };
        let Some(at) = self.terms.iter().position(|term| !is_time(term)) else {
            return;
        };
        let (Term::Name(name), before, after) =
            (&self.terms[at], &self.terms[..at], &self.terms[at + 1..])
        else {
            return;
        };
        let has_figures = |terms: &[Term]| {
            terms
                .iter()
                .filter(|term| matches!(term, Term::Figures(_)))
                .count()
                > 1
        };
        let is_label = labels.iter().any(|label| name.contains(label));
        let end = match after {
            _ if !is_label => return,
            [Term::Sign(':' | '>'), ..]
                if has_figures(before) || before.last() == Some(&Term::Sign('<')) =>
            {
                at + 2
            }
            _ if after.iter().all(is_time) && (has_figures(after) || has_figures(before)) => {
                self.terms.len()
            }
            _ => match after
                .iter()
                .position(|term| matches!(term, Term::Sign(']' | ')')))
            {
                Some(close)
                    if has_figures(&after[..close]) && after[..close].iter().all(is_time) =>
                {
                    at + close + 2
                }
                _ => return,
            },
        };
        self.sender = Some(name.clone());
        self.terms.drain(..end);
    }

    pub fn has(&self, wanted: impl Fn(Word) -> bool) -> bool {
        has_known_word(&self.terms, wanted)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.terms.iter().filter_map(|term| match term {
            Term::Name(name) => Some(name.as_str()),
            _ => None,
        })
    }

    pub fn colours(&self) -> impl Iterator<Item = Side> + Clone {
        self.terms.iter().filter_map(|term| match term {
            Term::Colour(side) => Some(*side),
            _ => None,
        })
    }

    pub fn has_unknown_words(&self) -> bool {
        self.terms
            .iter()
            .any(|term| matches!(term, Term::Name(_) | Term::Plain(_)))
    }

    pub fn text(&self, text: &str) -> String {
        unescaped(text.get(self.span.range()).unwrap_or_default())
    }
}

/// `[b]…[/b]` and `<td>…</td>` are markup, and their `b` is not Black.
fn without_markup(mut marks: Vec<Mark>, text: &str) -> Vec<Mark> {
    const LONGEST_TAG: usize = 12;
    let closes = |three: &[Mark]| {
        matches!(
            [three[0].kind, three[1].kind],
            [MarkKind::Sign('[' | '<'), MarkKind::Sign('/')]
        )
    };
    let names: Vec<MarkKind> = marks
        .windows(3)
        .filter(|three| closes(three))
        .map(|three| three[2].kind)
        .collect();
    let mut at = 0;
    while at + 2 < marks.len() {
        let is_tag = matches!(marks[at].kind, MarkKind::Sign('[' | '<'))
            && (closes(&marks[at..]) || names.contains(&marks[at + 1].kind));
        let length = marks[at..]
            .iter()
            .take(LONGEST_TAG)
            .position(|mark| matches!(mark.kind, MarkKind::Sign(']' | '>')));
        if marks[at].kind == MarkKind::Sign('&')
            && marks[at + 2].kind == MarkKind::Sign(';')
            && marks[at].touches(&marks[at + 1])
        {
            let is_dash = marks[at + 1].text(text).ends_with("dash");
            let sign = MarkKind::Sign(if is_dash { '-' } else { '*' });
            marks.splice(at..at + 3, [Mark::new(sign, marks[at].span)]);
        } else if let Some(length) = length.filter(|_| is_tag) {
            let is_cell = marks[at..at + length]
                .iter()
                .any(|mark| matches!(mark.text(text), "td" | "th"));
            let parting = if is_cell {
                MarkKind::Break
            } else {
                MarkKind::Sign('*')
            };
            marks.splice(at..=at + length, [Mark::new(parting, marks[at].span)]);
        }
        at += 1;
    }
    marks
}

fn written<'t>(marks: &[Mark], text: &'t str) -> Cow<'t, str> {
    let own = text_under(marks, text);
    if own.contains(['"', '\\']) {
        unescaped(own).into()
    } else {
        own.into()
    }
}

/// The term that these marks begin with, and how many of them it takes.
fn term(marks: &[Mark], text: &str, labels: &[&str], before: Option<&Term>) -> (Term, usize) {
    let is_label = |word: &str| labels.iter().any(|label| has_same_words(label, word));
    let own = written(&marks[..1], text);
    match marks[0].kind {
        MarkKind::Word(_) => {}
        MarkKind::Break => return (Term::Break, 1),
        MarkKind::Sign(_) if is_label(&own) => return (Term::Name(own.into()), 1),
        // A person puts a space after a semicolon, and a spreadsheet does not.
        MarkKind::Sign(';') if marks.get(1).is_some_and(|next| marks[0].touches(next)) => {
            return (Term::Break, 1);
        }
        MarkKind::Sign('.' | '_' | '…') if ruling_length(marks) > LONGEST_ELLIPSIS => {
            return (Term::Break, ruling_length(marks));
        }
        MarkKind::Sign(sign) => {
            return (
                colour_of_sign(sign).map_or(Term::Sign(sign), Term::Colour),
                1,
            );
        }
        _ => return (Term::Figures(own.into()), 1),
    }
    for length in (1..=marks.len().min(4))
        .rev()
        .filter(|_| !labels.is_empty())
    {
        let phrase = written(&marks[..length], text);
        let ends_with_figure = matches!(marks[length - 1].kind, MarkKind::Number(_));
        if is_label(&phrase) && (ends_with_figure || (length == 1 && !is_name_like(&phrase))) {
            return (Term::Name(phrase.into()), length);
        }
    }
    let meaning = whole_word(own.as_bytes());
    let is_whole_word = !own.contains(char::is_numeric);
    let has_stop = has_full_stop(marks);
    let is_initial_of_name = has_stop
        && own.starts_with(char::is_uppercase)
        && marks
            .get(2)
            .is_some_and(|next| is_name_like(next.text(text)));
    match meaning {
        Word::Side(side) if is_whole_word => return (Term::Colour(side), 1),
        Word::Initial(side) if !is_initial_of_name && !is_label(&own) => {
            return (Term::Colour(side), 1);
        }
        _ => {}
    }
    let follows_at_sign = before == Some(&Term::Sign('@'));
    let first = word_length(marks, text);
    let word = written(&marks[..first], text);
    // A single letter is `I` or `Я`, unless it is a label or an initial.
    let is_short =
        word.chars().count() == 1 || (word.chars().count() == 2 && meaning != Word::Other);
    let is_short_word = is_short && !has_stop && !is_label(&word);
    if (!is_name_like(&word) && !follows_at_sign && !is_label(&word) && !is_dotted_handle(&word))
        || is_short_word
    {
        return match meaning {
            Word::Other => (Term::Plain(word.into()), first),
            known => (Term::Known(known, own.into()), 1),
        };
    }
    let length = name_length(marks, text);
    (Term::Name(written(&marks[..length], text).into()), length)
}

/// Whether a full stop is joined to the first of these marks.
fn has_full_stop(marks: &[Mark]) -> bool {
    matches!(marks, [word, stop, ..] if stop.kind == MarkKind::Sign('.') && word.touches(stop))
}

/// The dots of `White ...... north`.
fn ruling_length(marks: &[Mark]) -> usize {
    let same = marks.iter().take_while(|mark| mark.kind == marks[0].kind);
    same.count()
}

fn is_dotted_handle(word: &str) -> bool {
    word.is_ascii() && word.contains('.') && word.len() > 4
}

/// A word with what is joined to it, as in `marina.k`, `mr_x` or `Римский-Корсаков`.
fn word_length(marks: &[Mark], text: &str) -> usize {
    // `O'Brien` is one word, and `White's` is not.
    if let [first, sign, rest, ..] = marks
        && matches!(sign.kind, MarkKind::Sign('\'' | '’' | '‘' | '`'))
        && first.touches(sign)
        && sign.touches(rest)
        && rest.is_word()
        && rest.text(text).chars().count() > 2
    {
        return 3;
    }
    let length = unspaced_length(marks).max(1);
    let is_latin = |mark: &Mark| mark.text(text).is_ascii();
    let parts_words = |at: usize| match marks[at].kind {
        // `Иванов-Петров` may be two players, and `белые-Иванов` is a colour and a name.
        MarkKind::Sign('-') => {
            marks[at].text(text) != "-"
                || !marks.get(at + 1).is_some_and(|next| {
                    let is_word_of_name = next.text(text).starts_with(char::is_lowercase)
                        && whole_word(next.text(text).as_bytes()) == Word::Other;
                    // As in the handles `gamma-80` and `net-v2`.
                    let is_figure_of_handle = marks[at + 1..length]
                        .iter()
                        .take(2)
                        .any(|mark| matches!(mark.kind, MarkKind::Number(_)))
                        && marks[0]
                            .text(text)
                            .starts_with(|sign: char| sign.is_ascii_lowercase());
                    is_word_of_name || is_figure_of_handle
                })
        }
        MarkKind::Sign('.') => {
            !marks.get(at + 1).is_some_and(is_latin)
                || matches!(marks[0].text(text).as_bytes(), [b'A'..=b'Z'])
        }
        _ => false,
    };
    (1..length).find(|&at| parts_words(at)).unwrap_or(length)
}

/// `Иванов А.С.`, `А. Иванов` or `Meera Shah`.
fn name_length(marks: &[Mark], text: &str) -> usize {
    let mut length = 0;
    let mut has_whole_word = false;
    for _ in 0..MAX_WORDS_A_NAME {
        let rest = &marks[length..];
        let word = match rest.first() {
            Some(mark) if mark.is_word() => written(&rest[..word_length(rest, text)], text),
            _ => break,
        };
        let is_initial = word.chars().count() == 1;
        let has_stop = has_full_stop(rest);
        let is_of_record = whole_word(word.as_bytes()) != Word::Other && !(is_initial && has_stop);
        // After `Иванов А.С.` another name begins.
        let follows_initials =
            has_whole_word && !is_initial && marks[length - 1].kind == MarkKind::Sign('.');
        if length > 0 && (!is_name_like(&word) || is_of_record || follows_initials) {
            break;
        }
        has_whole_word |= !is_initial;
        length += word_length(rest, text) + usize::from(is_initial && has_stop);
    }
    length.max(1)
}
