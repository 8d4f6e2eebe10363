//! Lays a finding out as a compiler lays out an error.

use annotate_snippets::renderer::{
    DEFAULT_ERROR_STYLE, DEFAULT_LINE_NUM_STYLE, DEFAULT_WARNING_STYLE,
};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::Style;

use super::excerpt::Excerpt;
use super::notes::notes;
use crate::record::{Place, Span};
use crate::replay::{Finding, FindingKind, Game};
use crate::report::board::Board;
use crate::report::labels::{file_name, game_title, turn_name};
use crate::report::style::{OutputStyle, if_coloured, wrapped};
use crate::rules::RuleBook;
use crate::words::finding::{MendWords, Wording, wording};
use crate::words::{Language, say};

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

    let slip_line = slip.as_ref().map_or(0, |slip| slip.line);
    let gutter = Gutter::new(place.line.max(slip_line), style.colour);
    let mut text = headline(finding, &words, style);
    text.push_str(&gutter.origin_line);
    text.push_str(&origin(finding, game, place, language));
    let fault = Quote {
        span: finding.span,
        line: place.line,
        kind: AnnotationKind::Primary,
        label: words.label,
    };
    text.push_str(&fault.render(finding, game, &gutter, style));
    if let Some(slip) = slip {
        text.push_str(&slip.render(finding, game, &gutter, style));
    }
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

/// Where a slip was made, if that is on another line than the contradiction that it led to.
fn slip_elsewhere(
    finding: &Finding,
    game: &Game,
    place: Place,
    language: Language,
) -> Option<Quote> {
    let [mend] = &finding.slip.as_ref()?.mends[..] else {
        return None;
    };
    let words = MendWords::new(game, language, game.judged.numbering);
    let line = words.place(mend).line;
    if line == place.line {
        return None;
    }
    let label = match mend.replaced {
        0 => "slip-label-missing",
        _ => "slip-label",
    };
    Some(Quote {
        span: words.span(mend),
        line,
        kind: AnnotationKind::Context,
        label: Some(say!(language, label)),
    })
}

/// The message. `annotate_snippets` could write it and the origin too, but is slow over long lines.
fn headline(finding: &Finding, words: &Wording, style: OutputStyle) -> String {
    let colour = if finding.is_error() {
        DEFAULT_ERROR_STYLE
    } else {
        DEFAULT_WARNING_STYLE
    };
    let paint = if_coloured(colour, style.colour);
    let bold = if_coloured(Style::new().bold(), style.colour);
    let severity = say!(style.language, finding.severity.key());
    format!(
        "{paint}{severity}[{}]{paint:#}{bold}: {}{bold:#}",
        finding.code().name(),
        words.message
    )
}

/// A line of the record with a part of it underlined.
struct Quote {
    span: Span,
    line: u64,
    kind: AnnotationKind,
    label: Option<String>,
}

impl Quote {
    /// Its lines, the first of which has only the margin.
    fn render(
        &self,
        finding: &Finding,
        game: &Game,
        gutter: &Gutter,
        style: OutputStyle,
    ) -> String {
        let excerpt = Excerpt::around(&game.record.text, self.span);
        let label = self.label.as_deref();
        let underline = self.kind.span(excerpt.underlined).label(label);
        let snippet = Snippet::source(excerpt.line)
            .line_start(self.line as usize)
            .annotation(underline);
        let level = if finding.is_error() {
            Level::ERROR
        } else {
            Level::WARNING
        };
        let renderer = if style.colour {
            Renderer::styled()
        } else {
            Renderer::plain()
        };
        let text = renderer
            .term_width(UNLIMITED_WIDTH)
            .render(&[Group::with_level(level).element(snippet)]);
        let indent = " ".repeat(gutter.digits - digits(self.line));
        text.lines()
            .flat_map(|line| ["\n", &indent, line])
            .collect()
    }
}

fn digits(line_number: u64) -> usize {
    line_number.ilog10() as usize + 1
}

/// `club.txt:14:9  (game 1, north v south, turn 7)`.
fn origin(finding: &Finding, game: &Game, place: Place, language: Language) -> String {
    let mut context = game_title(game, language);
    if let Some(turn) = finding.turn {
        context.push_str(", ");
        context.push_str(&turn_name(game, turn, finding.span.start, language));
    }
    let file = file_name(game.file, game.sheet);
    format!("{file}:{}:{}  ({context})", place.line, place.column)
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
    digits: usize,
    origin_line: String,
    blank_line: String,
    first_line: String,
    later_line: String,
}

impl Gutter {
    fn new(line_number: u64, colour: bool) -> Gutter {
        let digits = digits(line_number);
        let margin = " ".repeat(digits + 1);
        let paint = if_coloured(DEFAULT_LINE_NUM_STYLE, colour);
        Gutter {
            digits,
            origin_line: format!("\n{}{paint}--> {paint:#}", &margin[1..]),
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
