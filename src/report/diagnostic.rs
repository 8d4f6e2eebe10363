//! One finding as a player reads it: the source line underlined, the board, the rule and the legal plays.

use annotate_snippets::renderer::DEFAULT_LINE_NUM_STYLE;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::Style;

use super::board::Board;
use super::check::OutputStyle;
use super::finding::{Attempt, Notation, wording};
use super::labels::{file_name, game_title};
use super::plain::{brief, plain, wrapped};
use super::words::say;
use crate::record::{Place, Span};
use crate::replay::{Code, Finding, FindingKind, Game};
use crate::rules::{BlockCheck, BlockRelease, HeadRule, RuleBook};

const NOTE_WIDTH: usize = 72;
const PLAYS_SHOWN: usize = 5;
/// How many characters of a long line are kept on each side of the underlined part, and of that part.
const CONTEXT: usize = 60;

/// The text before a span on its line, the span, and the text after it.
fn excerpt(text: &str, span: Span) -> [String; 3] {
    let (before, rest) = text
        .split_at_checked(span.start as usize)
        .unwrap_or((text, ""));
    let (inside, after) = rest
        .split_at_checked(span.range().len())
        .unwrap_or((rest, ""));
    let line = |text: &str| {
        let end = text
            .char_indices()
            .take(CONTEXT + 2)
            .find(|(_, sign)| *sign == '\n')
            .map_or(text.len(), |(at, _)| at);
        (
            brief(text[..end].trim_end_matches('\r'), CONTEXT).into_owned(),
            end == text.len(),
        )
    };
    let start = before
        .char_indices()
        .rev()
        .take(CONTEXT)
        .take_while(|(_, sign)| *sign != '\n')
        .last()
        .map_or(before.len(), |(at, _)| at);
    let cut = if start == 0 || before[..start].ends_with('\n') {
        ""
    } else {
        "…"
    };
    let (inside, is_one_line) = line(inside);
    [
        format!("{cut}{}", plain(&before[start..])),
        inside,
        if is_one_line {
            line(after).0.trim_end().into()
        } else {
            String::new()
        },
    ]
}

/// The rule behind a code, as this book has it.
pub(super) fn rule(code: Code, book: RuleBook, look: OutputStyle) -> String {
    let head = match book.head {
        HeadRule::UnplayableDouble => "unplayable",
        HeadRule::ThreeDoubles => "three",
        HeadRule::OpposingHead => "opposing",
    };
    let release = if book.block_release == BlockRelease::Home {
        "home"
    } else {
        "ahead"
    };
    let check = if book.block_check == BlockCheck::EveryStep {
        "step"
    } else {
        "turn"
    };
    let larger = if book.larger_die { "on" } else { "off" };
    say!(
        look.language,
        &format!("rule-{}", code.name()),
        head = head,
        release = release,
        check = check,
        larger = larger
    )
}

/// `books` are those that would clear the finding.
pub(super) fn render(
    finding: &Finding,
    game: &Game,
    place: Place,
    books: &[RuleBook],
    look: OutputStyle,
) -> String {
    let (language, judged, code) = (look.language, game.judged, finding.code());
    let words = wording(finding, game, language, judged.numbering);
    let mut context = game_title(game, language);
    context.extend(
        finding
            .turn
            .map(|turn| format!(", {}", say!(language, "turn-number", turn = turn))),
    );
    let origin = format!(
        "{}:{}:{}  ({context})",
        file_name(game.file, game.sheet),
        place.line,
        place.column
    );
    let [before, inside, after] = excerpt(&game.record.text, finding.span);
    let underline = AnnotationKind::Primary
        .span(before.len()..before.len() + inside.len())
        .label(words.label);
    let snippet = Snippet::source(before + &inside + &after)
        .path(origin)
        .line_start(place.line as usize)
        .annotation(underline);

    let mut notes: Vec<String> = words
        .help
        .map(|help| say!(language, "note-help", help = help))
        .into_iter()
        .collect();
    match code {
        Code::Syntax => {}
        Code::NotLongNardy
        | Code::TooLarge
        | Code::Unfinished
        | Code::EndedEarly
        | Code::MissingRoll => {
            notes.push(say!(
                language,
                "note-plain",
                note = rule(code, judged.book, look)
            ));
        }
        _ => notes.push(say!(
            language,
            "note-rule",
            book = judged.book.to_string(),
            rule = rule(code, judged.book, look)
        )),
    }
    let attempt = Attempt::of(finding, game);
    if let Some(attempt) = &attempt {
        let (plays, notation) = (
            attempt.situation.nearest_plays(&attempt.steps),
            Notation {
                language,
                numbering: judged.numbering[attempt.side],
            },
        );
        let mut shown: Vec<String> = plays
            .iter()
            .take(PLAYS_SHOWN)
            .map(|play| notation.steps(&play.steps).replace(' ', "\u{a0}"))
            .collect();
        shown.extend((plays.len() > PLAYS_SHOWN).then(|| "…".into()));
        notes.push(say!(
            language,
            "note-plays",
            count = plays.len(),
            plays = shown.join(", ")
        ));
    }
    if !books.is_empty() {
        let flags: Vec<String> = books
            .iter()
            .map(|book| format!("--rules\u{a0}{book}"))
            .collect();
        notes.push(say!(
            language,
            "note-house-rule",
            flags = flags.join(&format!(" {} ", say!(language, "or")))
        ));
    }
    let stops_here = finding.is_error()
        && judged
            .findings
            .iter()
            .rfind(|last| last.is_error())
            .is_some_and(|last| std::ptr::eq(last, finding));
    if judged.stopped && stops_here && !matches!(code, Code::NotLongNardy | Code::TooLarge) {
        notes.push(say!(
            language,
            if attempt.is_some() {
                "note-impossible"
            } else {
                "note-stopped"
            }
        ));
    }

    let level = if finding.is_error() {
        Level::ERROR
    } else {
        Level::WARNING
    };
    let title = level
        .with_name(say!(language, finding.severity.key()))
        .primary_title(words.message)
        .id(code.name());
    let renderer = if look.colour {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    let mut text = renderer
        .term_width(400)
        .render(&[Group::with_title(title).element(snippet)]);
    // The library follows the path with a place of its own, whose column counts only within the excerpt.
    if let Some((end, _)) = text.match_indices('\n').nth(1) {
        text.replace_range(text[..end].rfind(')').map_or(end, |last| last + 1)..end, "");
    }

    // The library lays text out a character at a time. Boards and notes need no layout, and are most of the text.
    let (margin, style) = (
        " ".repeat(place.line.ilog10() as usize + 2),
        if look.colour {
            DEFAULT_LINE_NUM_STYLE
        } else {
            Style::new()
        },
    );
    let [bar, bullet] = ["|", "= "].map(|sign| format!("\n{margin}{style}{sign}{style:#}"));
    text += &bar;
    let board =
        if let (FindingKind::Move { position, .. }, Some(side)) = (&finding.kind, finding.side) {
            Some(
                say!(language, "note-board", side = side.key())
                    + "\n"
                    + &Board::new(game, *position, side, language).text(1, look.colour),
            )
        } else {
            None
        };
    for note in board
        .into_iter()
        .chain(notes.iter().map(|note| wrapped(note, NOTE_WIDTH)))
    {
        for (index, line) in note.lines().enumerate() {
            text.extend(if index == 0 {
                [&*bullet, "", "", line]
            } else {
                ["\n", &margin, "  ", line]
            });
        }
    }
    text
}
