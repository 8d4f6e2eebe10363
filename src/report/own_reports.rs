//! Tells nardy's own reports from records, so that one saved beside the games is not read as more of them.
//!
//! Reports quote moves and name winners, so a reader would find games in them. Each is known by the way it begins and
//! by words or signs that only it has. Reports of earlier releases lie in folders too, so no signature is ever dropped.

use std::borrow::Cow;

use super::stats::SECTIONS;

/// The first columns of each table of `analyze --format csv`.
const ANALYSIS_HEADERS: [&str; 2] = [
    "file,game,turn,side,player,grade,loss,",
    "name,games,decisions,best_play_share,",
];
/// So many columns tell a table of `stats --format csv`. Every release has had those, as new ones go at the end.
const TELLING_COLUMNS: usize = 6;

const BOARD_BORDER: &str = "\n+-------------------------+-------------------------+";

/// Whether a file that begins with this text is the output of a command other than `export` and `simulate`.
pub(crate) fn is_own_report(text: &str) -> bool {
    let text = without_colour(text.trim_start_matches('\u{feff}'));
    if text.starts_with('{') {
        return is_json_report(&text);
    }
    // Games may have been typed below a report.
    if text.lines().any(is_tag_or_turn) {
        return false;
    }
    let mut lines = text.lines();
    let start = FileStart {
        first: lines.next().unwrap_or_default(),
        second: lines.next().unwrap_or_default(),
        text: &text,
    };
    start.is_of_check()
        || start.is_of_stats()
        || start.is_of_analyze()
        || start.is_of_show()
        || start.is_of_moves()
        || start.is_of_explain()
}

fn without_colour(text: &str) -> Cow<'_, str> {
    if memchr::memchr(b'\x1b', text.as_bytes()).is_some() {
        anstream::adapter::strip_str(text).to_string().into()
    } else {
        text.into()
    }
}

/// `[White "north"]` or `1. White 6-5: 24/13`. A report that quotes such a line puts something before it.
fn is_tag_or_turn(line: &str) -> bool {
    let is_tag = line.starts_with('[') && line.ends_with("\"]");
    let is_turn = line.split_once(". ").is_some_and(|(number, rest)| {
        is_number(number) && rest.contains(": ") && rest.contains('/')
    });
    is_tag || (is_turn && !is_short_finding(line))
}

fn is_json_report(text: &str) -> bool {
    // Only a JSON Schema has this key.
    if text
        .lines()
        .take(3)
        .any(|line| line.trim() == r#""$defs": {"#)
    {
        return true;
    }
    match text.strip_prefix(r#"{"schema":1,"games":["#) {
        Some(games) => {
            games.starts_with(['\r', '\n']) && games.lines().skip(1).all(is_in_check_document)
        }
        None => text.lines().all(is_json_line_of_report),
    }
}

fn is_in_check_document(line: &str) -> bool {
    line.starts_with(r#"],"summary":{"#)
        || line.starts_with(r#"],"players":["#)
        || is_json_line_of_report(line)
}

/// A quote inside a JSON string is escaped, so no name or message can hold one of these keys.
fn is_json_line_of_report(line: &str) -> bool {
    if !line.starts_with(r#"{"schema":1,""#) || line.contains(r#""moves":"#) {
        return false;
    }
    let is_verdict = line.contains(r#","stated_result":"#) && line.contains(r#","findings":["#);
    let is_statistics = line.contains(r#","left_out":["#);
    let is_list_of_plays = line.contains(r#","plays":[{"move":""#);
    let is_refusal = line.contains(r#","error":""#) && !line.contains(r#""dice":"#);
    let is_estimate = line.starts_with(r#"{"schema":1,"no_double":"#)
        || line.starts_with(r#"{"schema":1,"players":["#)
        || (line.starts_with(r#"{"schema":1,"player":"#) && line.contains(r#","mistakes":["#));
    is_verdict || is_estimate || is_statistics || is_list_of_plays || is_refusal
}

/// The start of a file that is not JSON.
struct FileStart<'a> {
    first: &'a str,
    second: &'a str,
    text: &'a str,
}

impl FileStart<'_> {
    fn is_of_check(&self) -> bool {
        let severities = ["error[", "warning[", "ошибка[", "предупреждение["];
        let is_finding = severities.iter().any(|word| self.first.starts_with(word))
            && self.second.trim_start().starts_with("--> ");
        let is_summary = self.second.is_empty()
            && (self.first.contains(" valid, 0 with errors")
                || self.first.contains(": без ошибок — "))
            && self.text.lines().count() == 1;
        let is_short = !self.first.is_empty() && self.text.lines().all(is_short_finding);
        is_finding || is_summary || is_short
    }

    fn is_of_stats(&self) -> bool {
        let is_markdown = matches!(
            self.first,
            "# Long nardy statistics" | "# Длинные нарды: статистика"
        ) && self.text.contains("\n## ");
        let has_counts = (self.first.contains(" read, ") && self.first.contains(" counted"))
            || (self.first.starts_with("Всего ") && self.first.contains(", учтено "));
        let is_text = has_counts && self.text.contains("\n═");
        let header = self.first.replace(';', ",") + ",";
        let first_columns = |columns: &str| {
            columns
                .split(' ')
                .take(TELLING_COLUMNS)
                .collect::<Vec<_>>()
                .join(",")
                + ","
        };
        let is_csv = header.starts_with(char::is_lowercase)
            && (SECTIONS
                .iter()
                .any(|section| header.starts_with(&first_columns(section.columns)))
                || ANALYSIS_HEADERS
                    .iter()
                    .any(|known| header.starts_with(known)));
        // A report with a title of its own is known by the heading of its last section.
        let last_headings = ["What was read\n", "Что прочитано\n"];
        let has_last_heading = last_headings.iter().any(|heading| {
            self.text.contains(&format!("\n## {heading}"))
                || self.text.contains(&format!("\n{heading}═"))
        });
        is_markdown || is_text || is_csv || has_last_heading
    }

    fn is_of_analyze(&self) -> bool {
        let signs = [
            "Mistakes  Blunders",
            "Ошибки  Зевки",
            "There are no turns to rate.",
            "Ходов для разбора нет.",
            "The costliest plays",
            "Самые дорогие ошибки",
        ];
        // A heading with two long names takes two lines.
        let has_heading = self.text.lines().take(3).any(|line| line.starts_with('═'));
        has_heading && signs.iter().any(|sign| self.text.contains(sign))
    }

    /// `club.txt:3, game 1, north v south`, above a board.
    fn is_of_show(&self) -> bool {
        let follows_line_number = |word: &str| {
            let place = self.first.split_once(word).map(|(place, _)| place);
            place.and_then(without_number).is_some()
        };
        (follows_line_number(", game") || follows_line_number(", партия"))
            && self.text.contains(BOARD_BORDER)
    }

    fn is_of_moves(&self) -> bool {
        let counts_plays = (self.first.contains(" has ") && self.first.contains(" to play "))
            || (self.first.starts_with("У ") && self.first.contains(" сыграть "));
        let is_list = counts_plays && self.second.is_empty() && self.text.contains("\n─────");
        let is_perft = is_number(self.text.trim_end());
        let is_cube = ["Without the cube", "Без куба"]
            .iter()
            .any(|row| self.text.contains(&format!("─\n {row} ")));
        is_list || is_perft || is_cube
    }

    /// The list of all rules begins with `empty-point`, and only `too-large` has no example.
    fn is_of_explain(&self) -> bool {
        let is_code = !self.first.is_empty()
            && self
                .first
                .bytes()
                .all(|byte| byte.is_ascii_lowercase() || byte == b'-');
        let has_no_example = matches!(self.first, "empty-point" | "too-large");
        is_code && self.second.is_empty() && (has_no_example || self.text.contains("`nardy check`"))
    }
}

/// `club.txt:9:15: error[incomplete-move]: …`.
fn is_short_finding(line: &str) -> bool {
    let parts = line
        .split_once(": error[")
        .or_else(|| line.split_once(": warning["));
    let Some((place, _)) = parts else {
        // A game with too many findings has a last line that says so.
        return [
            ": note: this game has ",
            ": примечание: в этой партии есть ещё",
        ]
        .iter()
        .any(|note| line.contains(note));
    };
    without_number(place).and_then(without_number).is_some()
}

/// The `club.txt` of `club.txt:9`.
fn without_number(place: &str) -> Option<&str> {
    let (rest, number) = place.rsplit_once(':')?;
    if is_number(number) { Some(rest) } else { None }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
