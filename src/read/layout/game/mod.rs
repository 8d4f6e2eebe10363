//! One game's marks to the items that the builder makes a record of.

mod writer;

use super::cast::{
    Cast, People, Senses, Statement, Topic, cube_actions, header_tags, outcome, take_facts,
    take_footer, take_header,
};
use super::description::{Layout, Structure};
use super::doubts::{MarkedGame, Standing};
use super::labels::{Labels, Mover};
use super::marks::{Mark, MarkKind, lines, span_of, unescaped};
use super::pattern::HIGHEST_POINT;
use super::turns::FoundTurn;
use crate::read::builder::{BuilderState, GameBuilder, Places};
use crate::read::grammar::words::{Word, whole_word};
use crate::read::{More, Records};
use crate::record::{Action, Assumed, Event, Form, Key, Place, Record, Span, SyntaxError, Tags};
use crate::rules::{BySide, RuleBook, Side};
use writer::Writer;

/// The tags that hold for the games below until others are given.
const KEPT_TAGS: [Key; 4] = [Key::Event, Key::Date, Key::Rules, Key::Stake];
/// Fewer lines that look like turns may be a remark that quotes some moves.
const LINES_OF_A_GAME: usize = 12;
const LONGEST_STEP: u16 = 6;

/// What the games of a file that have been read mean for later ones.
#[derive(Clone, Default)]
pub(in crate::read::layout) struct FileMemory {
    pub senses: Senses,
    pub people: People,
    last_cast: Option<Cast>,
    last_tags: Tags,
}

/// One game's part of a draft.
pub(in crate::read::layout) struct GameText<'a> {
    /// What the spans of the marks are offsets into.
    pub text: &'a str,
    pub marks: &'a [Mark],
    pub key: &'a str,
    /// Its own part of the text, and where that begins in the file.
    pub span: Span,
    pub start: Place,
}

/// Adds the game's record to `out`, and gives it. `None` if the marks hold no game.
pub(in crate::read::layout) fn read_game<'o>(
    game: &GameText,
    layout: &Layout,
    memory: &mut FileMemory,
    out: &'o mut Records,
) -> Option<&'o mut Record> {
    let marked = MarkedGame::new(game.text, game.marks, layout);
    let turns = &marked.turns.all;
    let labels = Labels::of(game.marks, game.text, turns);
    let above = &game.marks[..turns
        .first()
        .map_or(game.marks.len(), |first| first.marks.start)];
    let mut tags = Tags::default();
    let unread_rules = header_tags(above, game.text, &mut tags);
    take_field_tags(game, above, &memory.senses, layout, &mut tags);
    let weighed = marked.weigh(&labels.movers, !tags.has(Key::Position));
    let last_played = weighed
        .turns
        .iter()
        .rposition(|&(_, standing)| standing != Standing::Talk);
    let below = &game.marks[last_played.map_or(0, |last| turns[last].marks.end)..];
    let mut filler = filler_words(game, turns, layout);
    let is_label = |mark: &Mark| {
        labels
            .texts
            .iter()
            .flatten()
            .any(|label| label.contains(mark.text(game.text)))
    };
    filler.retain(|&kind| !above.iter().any(|mark| mark.kind == kind && is_label(mark)));
    let without_filler = |marks: &[Mark]| -> Vec<Mark> {
        let kept = marks.iter().filter(|mark| !filler.contains(&mark.kind));
        kept.copied().collect()
    };
    let (above, below) = (&without_filler(above), &without_filler(below));
    let mut cast = cast(game, &labels, turns, [above, below], layout, memory);
    if let Some(rules) = unread_rules {
        cast.doubt(Assumed::NoRules, &rules);
    }
    let is_rematch = memory.last_cast.as_ref().is_some_and(|last| {
        let [white, black] = last.names().0;
        cast.names()
            .0
            .iter()
            .all(|name| *name == white || *name == black)
    });
    let ending = outcome(
        below,
        game.marks,
        game.text,
        &memory.senses,
        &cast,
        weighed.is_played_out,
        is_rematch,
    );
    // A table of games may list one that has no moves, such as a walkover.
    let is_listed =
        !game.key.is_empty() && cast.has_names() && matches!(ending[..], [Statement::Event(_), ..]);
    let is_typed = layout.form == Structure::Text && game.key.is_empty();
    if let Some(span) = unread_play(above).filter(|_| is_typed) {
        push_unread_play(game, span, out);
    }
    if turns.is_empty() && !is_listed {
        return None;
    }
    for key in KEPT_TAGS
        .into_iter()
        .filter(|_| layout.form == Structure::Text)
    {
        if let Some(value) = memory.last_tags.get(key) {
            tags.add(key, value, None);
        }
    }

    let count = out.count();
    let mut state = BuilderState::default();
    let mut places = Places {
        game_start: game.start,
        reached: game.start,
    };
    let own_text = &game.text[game.span.range()];
    let mut writer = Writer {
        builder: GameBuilder::new(&mut state, &mut places, own_text, out),
        start: game.span.start,
        segments: Vec::new(),
    };
    let first_line = turns.first().map_or(span_of(game.marks), |first| {
        span_of(&game.marks[first.marks.clone()])
    });
    writer.write_heading(&cast, &tags, game.text, first_line);
    writer.write_turns(&marked, &labels, &weighed, &cast);
    if !weighed.is_played_out {
        writer.write_statements(cube_actions(below, game.text, &cast), game.text);
    }
    writer.write_statements(ending, game.text);
    writer.builder.finish(own_text.len(), More::None);

    let record = out[count..].first_mut()?;
    record.key = game.key.into();
    record.form = match (layout.form, layout.delimiter) {
        (Structure::Objects, _) => Form::Json,
        (Structure::Text, None) => Form::Transcript,
        _ => Form::Table,
    };
    record.logs_each_step = layout.form != Structure::Text
        && turns
            .iter()
            .any(|turn| has_row_for_each_step(&marked, turn));
    if weighed.are_numberings_sure {
        let mut numbering = BySide::default();
        for mover in Mover::BOTH {
            numbering[cast.side(mover)] = weighed.numberings[mover as usize];
        }
        record.setup.numbering = Some(numbering);
    }
    memory.last_cast = Some(cast);
    memory.last_tags = tags;
    if let Some(span) = unread_play(below).filter(|_| is_typed) {
        push_unread_play(game, span, out);
    }
    out.get_mut(count)
}

/// The first of the lines that look like turns, if the talk above or below a game has many. A game whose moves are
/// spelt differently from the rest of its file must be reported, and not dropped as if it were talk.
fn unread_play(talk: &[Mark]) -> Option<Span> {
    let mut turns = lines(talk).filter(|line| looks_like_turn(line));
    let first = turns.next()?;
    Some(span_of(first)).filter(|_| turns.count() + 1 >= LINES_OF_A_GAME)
}

fn looks_like_turn(line: &[Mark]) -> bool {
    let has_step = line.iter().any(Mark::is_step);
    let numbers: Vec<u16> = line.iter().filter_map(Mark::number).collect();
    let steps = numbers
        .windows(2)
        .filter(|pair| may_be_step(pair[0], pair[1]));
    has_step || steps.count() >= 2
}

/// Two numbers up to six are as likely a roll or a score.
fn may_be_step(from: u16, to: u16) -> bool {
    let higher = from.max(to);
    higher > LONGEST_STEP
        && higher <= HIGHEST_POINT
        && (1..=LONGEST_STEP).contains(&from.abs_diff(to))
}

/// Reports lines that look like turns but that the layout does not read, at the first of them. The error gets a record
/// of its own, so that the game beside it is still judged.
fn push_unread_play(game: &GameText, line: Span, out: &mut Records) {
    let above = &game.text[game.span.start as usize..line.start.max(game.span.start) as usize];
    let mut record = Record {
        text: game.text[line.range()].into(),
        start: game.start.after(above),
        events: vec![Event {
            action: Action::Unreadable(SyntaxError::OtherHand),
            side: None,
            span: line.moved_back(line.start),
        }],
        ..Record::default()
    };
    out.take(&mut record);
}

/// The unknown words that come with the turns of both players, such as the `Today` of a chat's messages. They are no names.
fn filler_words(game: &GameText, turns: &[FoundTurn], layout: &Layout) -> Vec<MarkKind> {
    const TURNS_LOOKED_AT: usize = 6;
    let Some(turns) = turns
        .get(..=TURNS_LOOKED_AT)
        .filter(|_| layout.form == Structure::Text && layout.lines.players.is_empty())
    else {
        return Vec::new();
    };
    let from_roll_to_roll =
        |pair: &[FoundTurn]| &game.marks[pair[0].roll..pair[1].roll.max(pair[0].roll)];
    let is_unknown =
        |mark: &&Mark| mark.is_word() && whole_word(mark.text(game.text).as_bytes()) == Word::Other;
    let is_in_each = |kind: &MarkKind| {
        turns.windows(2).all(|pair| {
            from_roll_to_roll(pair)
                .iter()
                .any(|mark| mark.kind == *kind)
        })
    };
    let words = from_roll_to_roll(&turns[..2]).iter().filter(is_unknown);
    words.map(|mark| mark.kind).filter(is_in_each).collect()
}

fn has_row_for_each_step(game: &MarkedGame, turn: &FoundTurn) -> bool {
    let steps = game.turns.steps_of(turn);
    matches!(steps, [first, second, ..] if game.marks[first.mark..second.mark].iter().any(|mark| matches!(mark.kind, MarkKind::RowEnd)))
}

fn cast(
    game: &GameText,
    labels: &Labels,
    turns: &[FoundTurn],
    [above, below]: [&[Mark]; 2],
    layout: &Layout,
    memory: &mut FileMemory,
) -> Cast {
    let mut cast = Cast::of(labels, &layout.sides);
    if layout.form != Structure::Text {
        // Each of the first two turns' rows may have its own player's name.
        let early = &game.marks[..turns
            .get(2)
            .map_or(game.marks.len(), |third| third.marks.start)];
        take_facts(
            &mut cast,
            [early, below],
            game.text,
            &memory.senses,
            &mut memory.people,
        );
    }
    let has_talk = above.iter().any(Mark::is_word);
    let is_complete = cast.has_names() && cast.colour_of_first.is_some();
    if layout.form == Structure::Text || (has_talk && !is_complete) {
        cast.doubts.clear();
        // In a log each game has its own players.
        let before = memory.last_cast.as_ref().filter(|_| game.key.is_empty());
        take_header(&mut cast, labels, above, game.text, layout, before);
    }
    if cast.players.iter().all(|player| player.name.is_none()) {
        take_footer(&mut cast, below, game.text);
    }
    if cast.colour_of_first.is_none() && layout.form != Structure::Text && !has_talk {
        let place = cast.place_of_first();
        let white = &cast.players[place.unwrap_or(0)];
        if let Some(name) = white.name.clone() {
            cast.doubt(
                if place.is_some() {
                    Assumed::ListedFirst
                } else {
                    Assumed::Colours
                },
                &name,
            );
        }
        cast.colour_of_first = place.map(|place| Side::BOTH[place]);
    }
    cast
}

fn take_field_tags(
    game: &GameText,
    above: &[Mark],
    senses: &Senses,
    layout: &Layout,
    tags: &mut Tags,
) {
    if !game.key.is_empty() {
        tags.add(Key::Id, &unescaped(game.key), None);
    }
    let first_row = game.marks[above.len()..]
        .iter()
        .position(|mark| matches!(mark.kind, MarkKind::RowEnd));
    let marks = &game.marks[..above.len() + first_row.unwrap_or(0)];
    let mut is_in_play = false;
    for mark in marks {
        is_in_play |= mark.is_play();
        let MarkKind::Fact { field, .. } = mark.kind else {
            continue;
        };
        let (sense, value) = (senses.of(field), unescaped(mark.text(game.text)));
        match sense.topic {
            Topic::Tag(Key::Rules) if value.parse::<RuleBook>().is_err() => {}
            Topic::Tag(key @ (Key::Date | Key::Stake | Key::Rules)) => tags.add(key, &value, None),
            Topic::Id => {
                let is_of_game = |word: &String| matches!(word.as_str(), "game" | "match" | "room");
                let is_games_id = !is_in_play
                    && layout.depth() > 0
                    && sense.owner.iter().all(is_of_game)
                    && sense.path.matches("[]").count() < layout.depth()
                    && !sense.path.contains(['*'])
                    && !sense.path.contains("player");
                if is_games_id {
                    tags.add(Key::Id, &value, None);
                }
            }
            Topic::Variant if !tags.iter().any(|tag| tag.name == "Variant") => {
                tags.add_unknown("Variant", &value)
            }
            _ => {}
        }
    }
}
