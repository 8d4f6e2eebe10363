//! How a round and the length of a match are written.

use super::cues::after_any;
use crate::record::{Round, month};

const ROUND: &str = "тур,туре,раунд,раунде,круг,round,week,rnd,rd.,rd,r";
const FINAL: &str = "финал,финала,финале,финальный,финальная,final,finals";
const ROUND_OF: &str = "round of,last";
const BRONZE: &str = "малый финал,за бронзу,bronze match,bronze final";
const FOR: &str = "за,for";
const TO: &str = "до,to";
const POINTS: &str = "очк*,оч,побед*,point*,pts,pt,wins";
const OTHER_UNITS: &str = "лет,год*,час*,мин*,вечера,числа,человек*,участник*,игрок*,руб*,тур*,мест*,years,am,pm,o'clock,minutes,players,people,rounds";
const ORDINALS: [&str; 9] = [
    "перв*,first,one,i",
    "втор*,second,two,ii",
    "трет*,third,three,iii",
    "четверт*,fourth,four,iv",
    "пят*,fifth,five,v",
    "шест*,sixth,six,vi",
    "седьм*,семи,seventh,seven,vii",
    "восьм*,eighth,eight,viii",
    "девят*,ninth,nine,ix",
];
const STAGES: [(&str, u16); 2] = [
    ("полуфинал*,semi-final*,semi final*,semis,semi,sf", 2),
    (
        "четвертьфинал*,quarter-final*,quarter final*,quarters,qf",
        4,
    ),
];
/// No match is longer, and a larger number after `до` is an age or a rating.
const MAX_LENGTH: u16 = 25;

/// The comma-separated lists of all the words that a round or a length can begin with.
pub(super) fn first_words() -> impl Iterator<Item = &'static str> {
    let stages = STAGES.map(|(spellings, _)| spellings);
    [ROUND, FINAL, ROUND_OF, BRONZE, FOR, TO]
        .into_iter()
        .chain(ORDINALS)
        .chain(stages)
}

/// The number that the text begins with, and the text after it.
pub(super) fn figures(text: &str) -> Option<(u16, &str)> {
    let rest = text.trim_start_matches(|sign: char| sign.is_ascii_digit());
    let number = text[..text.len() - rest.len()].parse().ok()?;
    Some((number, rest))
}

/// `3`, `3-й`, `3rd`, `третий` or `III`.
fn ordinal(text: &str) -> Option<(u16, &str)> {
    if let Some((number, rest)) = figures(text) {
        let ending = after_any(rest, "-й,-ый,-ой,-ий,-е,-м,-ти,-х,-и,й,е,st,nd,rd,th");
        return Some((number, ending.unwrap_or(rest)));
    }
    (1..)
        .zip(ORDINALS)
        .find_map(|(number, spellings)| Some((number, after_any(text, spellings)?)))
}

fn past_signs(text: &str) -> &str {
    text.trim_start_matches([' ', '\u{a0}', '№', '#'])
}

/// The round that the text begins with, and the text after it.
pub(super) fn round(text: &str) -> Option<(Round, &str)> {
    stage(text).or_else(|| numbered_round(text))
}

/// `1/4 финала`, `Semi-finals`, `Round of 16` or `за 3 место`.
fn stage(text: &str) -> Option<(Round, &str)> {
    for (spellings, pairs) in STAGES {
        if let Some(rest) = after_any(text, spellings) {
            return Some((Round::of_pairs(pairs), rest));
        }
    }
    if let Some((pairs @ (2 | 4 | 8 | 16 | 32 | 64), rest)) =
        text.strip_prefix("1/").and_then(figures)
    {
        let rest = after_any(rest.trim_start(), FINAL).unwrap_or(rest);
        return Some((Round::of_pairs(pairs), rest));
    }
    if let Some(rest) = after_any(text, ROUND_OF)
        && let Some((players @ (4 | 8 | 16 | 32 | 64), rest)) = figures(rest.trim_start())
    {
        return Some((Round::of_pairs(players / 2), rest));
    }
    if let Some(rest) = after_any(text, BRONZE) {
        return Some((Round::ThirdPlace, rest));
    }
    let for_place = after_any(text, FOR).map_or(text, str::trim_start);
    if let Some((3, rest)) = ordinal(for_place)
        && let Some(rest) = after_any(rest.trim_start_matches([' ', '-']), "место,place")
    {
        return Some((Round::ThirdPlace, rest));
    }
    let rest = after_any(text, FINAL)?;
    // `Final standings` and `Final score` head no round.
    let is_adjective = after_any(
        rest.trim_start(),
        "standing*,table,rank*,result*,score*,plac*,таблиц*",
    );
    is_adjective.is_none().then_some((Round::Final, rest))
}

/// `Тур 3`, `3-й тур`, `Round three` or `R3`.
fn numbered_round(text: &str) -> Option<(Round, &str)> {
    let word_first = after_any(text, ROUND).and_then(|rest| ordinal(past_signs(rest)));
    let (number, rest) = word_first.or_else(|| {
        let (number, rest) = ordinal(text)?;
        let after_word = after_any(rest.trim_start(), "тур,туре,раунд,раунде,круг,round")?;
        Some((number, after_word))
    })?;
    Some((Round::Numbered(number), rest))
}

/// Whether a tag or a column with this name gives the round.
pub(in crate::read) fn is_round_tag(name: &str) -> bool {
    after_any(
        name,
        "round,rd,rnd,stage,тур,раунд,круг,стадия,этап,№ тура,номер тура",
    )
    .is_some_and(|rest| !rest.contains(char::is_alphanumeric))
}

/// The round that a tag's value, a cell or a sheet's name gives, where a bare number will do.
pub(crate) fn round_named(value: &str) -> Option<Round> {
    let value = value.trim();
    let mut words = value
        .char_indices()
        .filter(|&(at, _)| at == 0 || value[..at].ends_with(' '));
    if let Some((round, _)) = words.find_map(|(at, _)| round(&value[at..])) {
        return Some(round);
    }
    match ordinal(value)? {
        (number, "" | ".") => Some(Round::Numbered(number)),
        _ => None,
    }
}

/// `до 7 очков`, `first to 7` or `7-point`, and the text after it.
pub(super) fn length(text: &str) -> Option<(u32, &str)> {
    let (length, rest) = match after_any(text, TO) {
        Some(rest) => {
            let (length, rest) = ordinal(rest.trim_start())?;
            let next = rest.trim_start();
            // As in `до 18 лет`, `до 15 марта` and `до 18:00`.
            let next_word = next
                .split(|sign: char| !sign.is_alphabetic())
                .next()
                .unwrap_or_default();
            let counts_something_else = after_any(next, OTHER_UNITS).is_some()
                || month(&next_word.to_lowercase()).is_some()
                || (rest.starts_with([':', '.'])
                    && rest[1..].starts_with(|sign: char| sign.is_ascii_digit()));
            match after_any(next, POINTS) {
                Some(rest) => (length, rest),
                None if counts_something_else => return None,
                None => (length, rest),
            }
        }
        None => {
            let (length, rest) = figures(text)?;
            let spellings = "-point,-pt,-pointers,-очков*, point match*, pt match*, point games";
            (length, after_any(rest, spellings)?)
        }
    };
    (1..=MAX_LENGTH)
        .contains(&length)
        .then_some((length.into(), rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_reads_back_from_its_tag() {
        let rounds = [
            Round::Numbered(12),
            Round::of_pairs(8),
            Round::ThirdPlace,
            Round::Final,
        ];
        assert!(rounds.is_sorted());
        for round in rounds {
            assert_eq!(round_named(&round.to_string()), Some(round));
        }
    }

    #[test]
    fn an_age_or_a_deadline_is_no_length() {
        assert_eq!(length("до 7 очков"), Some((7, "")));
        assert_eq!(length("до пяти, с кубом"), Some((5, ", с кубом")));
        for text in [
            "до 18 лет",
            "до 18:00",
            "до 15 марта",
            "to 1500",
            "5 points",
        ] {
            assert_eq!(length(text), None, "{text}");
        }
    }
}
