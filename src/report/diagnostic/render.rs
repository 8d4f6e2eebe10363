//! Lays a finding out as a compiler lays out an error.

use annotate_snippets::renderer::DEFAULT_LINE_NUM_STYLE;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::Style;

use super::excerpt::Excerpt;
use super::notes::notes;
use crate::record::{Place, Span};
use crate::replay::{Finding, FindingKind, Game};
use crate::report::board::Board;
use crate::report::finding::{MendWords, Wording, wording};
use crate::report::labels::{file_name, game_title};
use crate::report::style::OutputStyle;
use crate::report::words::{Language, say};
use crate::report::wrap::wrapped;
use crate::rules::RuleBook;

const NOTE_WIDTH: usize = 72;
/// Wider than any excerpt, so that `annotate_snippets` never shortens one further.
const UNLIMITED_WIDTH: usize = 400;

/// The whole text of a finding. `books` are those that would clear it.
pub(crate) fn render(
    finding: &Finding,
    game: &Game,
    place: Place,
    books: &[RuleBook],
    style: OutputStyle,
) -> String {
    let language = style.language;
    let words = wording(finding, game, language, game.judged.numbering);
    let slip = slip_elsewhere(finding, game, place, language);
    let mut text = headline_and_source(finding, game, place, &words, slip, style);
    let last_line = slip.map_or(place.line, |slip| slip.line.max(place.line));
    let gutter = Gutter::new(last_line, style.colour);
    text.push_str(&gutter.blank_line);
    if let Some(help) = words.help {
        let note = say!(language, "note-help", help = help);
        gutter.append_note(&wrapped(&note, NOTE_WIDTH), &mut text);
    }
    if let Some(board) = board_note(finding, game, style) {
        gutter.append_note(&board, &mut text);
    }
    for note in notes(finding, game, books, language) {
        gutter.append_note(&wrapped(&note, NOTE_WIDTH), &mut text);
    }
    text
}

/// The turn in which a slip was made.
#[derive(Clone, Copy)]
struct SlipSource {
    span: Span,
    line: u64,
    is_missing: bool,
}

/// Where a slip was made, if that is on another line than the contradiction that it led to.
fn slip_elsewhere(
    finding: &Finding,
    game: &Game,
    place: Place,
    language: Language,
) -> Option<SlipSource> {
    let [mend] = &finding.slip.as_ref()?.mends[..] else {
        return None;
    };
    let words = MendWords::new(game, language, game.judged.numbering);
    let line = words.place(mend).line;
    if line == place.line {
        return None;
    }
    Some(SlipSource {
        span: words.span(mend),
        line,
        is_missing: mend.replaced == 0,
    })
}

/// The message, where the finding is, and the source line with its underline.
fn headline_and_source(
    finding: &Finding,
    game: &Game,
    place: Place,
    words: &Wording,
    slip: Option<SlipSource>,
    style: OutputStyle,
) -> String {
    let excerpt = Excerpt::around(&game.record.text, finding.span);
    let underline = AnnotationKind::Primary
        .span(excerpt.underlined)
        .label(words.label.as_deref());
    let snippet = Snippet::source(excerpt.line)
        .path(origin(finding, game, place, style.language))
        .line_start(place.line as usize)
        .annotation(underline);
    let level = if finding.is_error() {
        Level::ERROR
    } else {
        Level::WARNING
    };
    let title = level
        .with_name(say!(style.language, finding.severity.key()))
        .primary_title(&words.message)
        .id(finding.code().name());
    let renderer = if style.colour {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    let mut group = Group::with_title(title).element(snippet);
    if let Some(slip) = slip {
        let excerpt = Excerpt::around(&game.record.text, slip.span);
        let id = if slip.is_missing {
            "slip-label-missing"
        } else {
            "slip-label"
        };
        let underline = AnnotationKind::Context
            .span(excerpt.underlined)
            .label(say!(style.language, id));
        group = group.element(
            Snippet::source(excerpt.line)
                .path(file_name(game.file, game.sheet))
                .line_start(slip.line as usize)
                .annotation(underline),
        );
    }
    let mut text = renderer.term_width(UNLIMITED_WIDTH).render(&[group]);
    remove_added_place(&mut text);
    text
}

/// `club.txt:14:9  (game 1, north v south, turn 7)`.
fn origin(finding: &Finding, game: &Game, place: Place, language: Language) -> String {
    let mut context = game_title(game, language);
    if let Some(turn) = finding.turn {
        context.push_str(", ");
        context.push_str(&say!(language, "turn-number", turn = turn));
    }
    let file = file_name(game.file, game.sheet);
    format!("{file}:{}:{}  ({context})", place.line, place.column)
}

/// On the second line, `annotate_snippets` follows the origin with a line and column of its own. That column counts only
/// within the excerpt, so it has to go.
fn remove_added_place(text: &mut String) {
    let Some((line_end, _)) = text.match_indices('\n').nth(1) else {
        return;
    };
    if let Some(origin_end) = text[..line_end].rfind(')') {
        text.replace_range(origin_end + 1..line_end, "");
    }
}

/// The board before the move, if the finding is about one.
fn board_note(finding: &Finding, game: &Game, style: OutputStyle) -> Option<String> {
    let FindingKind::Move { position, .. } = &finding.kind else {
        return None;
    };
    let side = finding.side?;
    let caption = say!(style.language, "note-board", side = side.key());
    let board = Board::new(game, *position, side, style.language);
    Some(caption + "\n" + &board.compact_text(style.colour))
}

/// The left margin of the notes, which lines up with that of the source line.
///
/// `annotate_snippets` could draw the notes too, but it lays text out a character at a time. Boards and notes need no
/// layout, and are most of the text. Each field begins with the line break before it.
struct Gutter {
    blank_line: String,
    first_line: String,
    later_line: String,
}

impl Gutter {
    fn new(line_number: u64, colour: bool) -> Gutter {
        let digits = line_number.ilog10() as usize + 1;
        let margin = " ".repeat(digits + 1);
        let paint = if colour {
            DEFAULT_LINE_NUM_STYLE
        } else {
            Style::new()
        };
        Gutter {
            blank_line: format!("\n{margin}{paint}|{paint:#}"),
            first_line: format!("\n{margin}{paint}= {paint:#}"),
            later_line: format!("\n{margin}  "),
        }
    }

    fn append_note(&self, note: &str, text: &mut String) {
        let mut margin = &self.first_line;
        for line in note.lines() {
            text.push_str(margin);
            text.push_str(line);
            margin = &self.later_line;
        }
    }
}
