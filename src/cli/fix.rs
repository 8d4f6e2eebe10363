//! `nardy fix`.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use super::error::{CommandError, Done};
use super::filters::Filters;
use super::in_place;
use super::inputs::{BLOCK_BYTES, Inputs, path_name};
use super::session::{Session, Status};
use crate::mend::{Applying, each_game};
use crate::pipeline::{self, Filter, Flush, InputError, Notice, Plan};
use crate::read::input::{Entry, WholeFile, entries, read_whole};
use crate::read::{Encoding, ReadError, is_foreign_json, records};
use crate::record::Form;
use crate::replay::Game;
use crate::report::file_errors::io_error;
use crate::report::fix::{MendNote, diff, ties};
use crate::report::labels::file_name;
use crate::report::notes;
use crate::report::own_reports::is_own_report;
use crate::report::words::{Language, say};
use crate::rewrite::{Rewritten, rewrite};

/// Mend the slips of the pen that the rest of each game proves
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nardy fix club.txt --diff
  nardy fix club.txt -o mended.txt
  nardy fix season/ --in-place

Transcripts, CSV and .mat are written back with only the mended turns changed. For a workbook, an archive or JSON the \
changes are listed, and `nardy export --fix` writes the mended games.

Exit status: 0 no errors remain, 1 some do, 2 wrong usage or an unreadable input.")]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Also mend what may have been a foul, such as a move that fits another roll
    #[arg(long)]
    unproved: bool,
    /// Show the changes, and not the mended record
    #[arg(long, conflicts_with = "in_place")]
    diff: bool,
    /// Replace each file, and keep the original as FILE.nardy-original
    #[arg(long)]
    in_place: bool,
}

/// The mends of one faulty game.
struct GameMends {
    number: u64,
    notes: Vec<MendNote>,
    ties: Vec<String>,

    /// How many more mends `--unproved` would make.
    unproved: usize,
}

#[derive(Default)]
struct Totals {
    files_read: u64,
    slips: usize,
    games: u64,
    unproved: usize,
    invalid: u64,
}

/// One run of the command.
struct Fixer<'a> {
    args: &'a Args,
    plan: &'a Plan<'a>,
    applying: Applying,
    /// The output is this one file's, so it can be written even if it is no text.
    has_one_file: bool,
    /// The last file that was printed did not end its line.
    is_mid_line: bool,
    totals: Totals,
}

impl Args {
    pub fn run(self, session: &mut Session) -> Done {
        let language = session.language;
        let prepared = self
            .inputs
            .prepare(&Filters::default(), BLOCK_BYTES, session)?;
        session.gives_verdict = true;
        let plan = prepared.plan();
        let reads_standard_input =
            plan.paths.is_empty() || plan.paths.iter().any(|path| path.as_os_str() == "-");
        if self.in_place && (reads_standard_input || session.out.path().is_some()) {
            return Err(CommandError::Usage(say!(language, "fix-in-place-input")));
        }
        // The folders are listed first, as files are added to them on the way.
        let files: Vec<Entry> = entries(plan.paths).collect();
        let mut fixer = Fixer {
            args: &self,
            plan,
            applying: if self.unproved {
                Applying::Unproved
            } else {
                Applying::Proved
            },
            has_one_file: matches!(&files[..], [only] if !only.found),
            is_mid_line: false,
            totals: Totals::default(),
        };
        for entry in files {
            fixer.fix_file(entry, session)?;
        }
        if fixer.totals.files_read > 0 {
            fixer.totals.report(session);
        } else if !session.has_failed() {
            session.error(&prepared.no_games_message(language));
        }
        Ok(())
    }
}

impl GameMends {
    /// `None` if the game is valid.
    fn of(game: &Game, applying: Applying, language: Language) -> Option<GameMends> {
        if game.judged.is_valid() {
            return None;
        }
        let mends = applying.mends(game.judged);
        Some(GameMends {
            number: game.number,
            ties: ties(game, language),
            unproved: Applying::Unproved
                .mends(game.judged)
                .len()
                .saturating_sub(mends.len()),
            notes: mends
                .iter()
                .map(|mend| MendNote::of(mend, game, language))
                .collect(),
        })
    }
}

impl Totals {
    fn report(&self, session: &mut Session) {
        let language = session.language;
        if self.slips > 0 {
            session.note(&say!(
                language,
                "fix-done",
                slips = self.slips,
                games = self.games
            ));
        } else if self.invalid == 0 {
            session.note(&say!(language, "fix-nothing"));
        }
        if self.unproved > 0 {
            session.note(&say!(language, "fix-unproved", count = self.unproved));
        }
        if self.invalid > 0 {
            session.raise(Status::FoundErrors);
            session.note(&say!(language, "fix-errors-remain", games = self.invalid));
        }
    }
}

fn tell(notice: &Notice, session: &mut Session) {
    match notice {
        Notice::Unread(error) if !error.skipped => {
            session.error(&notes::failure(error, session.language))
        }
        _ => session.note(&notes::notice(notice, session.language)),
    }
}

fn tell_unread(entry: &Entry, error: ReadError, session: &mut Session) {
    tell(
        &Notice::Unread(InputError::new(entry.name(), entry.found, 1, error)),
        session,
    );
}

impl Fixer<'_> {
    fn fix_file(&mut self, mut entry: Entry, session: &mut Session) -> io::Result<()> {
        match read_whole(&mut entry, self.plan.options.encoding) {
            Ok(WholeFile::Text { bytes, utf16 }) => self.fix_text(&entry, &bytes, utf16, session),
            Ok(WholeFile::Other(None)) => {
                self.list_mends(&entry, entry.path().unwrap_or(Path::new("-")), session)
            }
            // A workbook or an archive is not read from start to end, so one from a pipe needs a file.
            Ok(WholeFile::Other(Some(bytes))) => {
                let mut copy = tempfile::NamedTempFile::new()?;
                copy.write_all(&bytes)?;
                self.list_mends(&entry, copy.path(), session)
            }
            Err(error) => {
                tell_unread(&entry, error, session);
                Ok(())
            }
        }
    }

    fn fix_text(
        &mut self,
        entry: &Entry,
        bytes: &[u8],
        utf16: Option<Encoding>,
        session: &mut Session,
    ) -> io::Result<()> {
        let name = entry.name();
        let mut has_games = false;
        let mut is_json = false;
        let mut faulty = Vec::new();
        let rewritten = rewrite(
            bytes,
            utf16,
            &self.plan.options,
            self.plan.book,
            self.applying,
            |game| {
                has_games = true;
                is_json |= game.record.form == Form::Json;
                faulty.extend(GameMends::of(
                    &Game {
                        file: &name,
                        ..*game
                    },
                    self.applying,
                    session.language,
                ));
            },
        );
        let text = &rewritten.old_text;
        let is_no_record = || {
            is_own_report(text)
                || (!faulty.is_empty()
                    && is_foreign_json(&records(text, self.plan.options.layout.as_ref()), text))
        };
        if !has_games || (entry.found && is_no_record()) {
            tell_unread(entry, ReadError::NoGames, session);
            return Ok(());
        }
        let has_mends_left = self.note_mends(&name, &faulty, &rewritten.mended_games, session);
        self.totals.invalid += self.count_invalid(&rewritten, &faulty);
        if is_json && has_mends_left && rewritten.file.is_none() {
            self.write_nothing(session);
            return Ok(());
        }
        self.write(entry, bytes, &rewritten, session)
    }

    /// How many games of the new text have errors.
    fn count_invalid(&self, rewritten: &Rewritten, faulty: &[GameMends]) -> u64 {
        if rewritten.file.is_none() {
            return faulty.len() as u64;
        }
        let mut invalid = 0;
        each_game(
            &mut records(&rewritten.new_text, self.plan.options.layout.as_ref()),
            "",
            self.plan.book,
            |game| invalid += u64::from(!game.judged.is_valid()),
        );
        invalid
    }

    /// Lists a file's mends, and says whether any are left for the user to make.
    fn note_mends(
        &mut self,
        name: &str,
        faulty: &[GameMends],
        mended_games: &[u64],
        session: &Session,
    ) -> bool {
        self.totals.files_read += 1;
        let mut has_mends_left = false;
        for game in faulty {
            let is_mended = mended_games.binary_search(&game.number).is_ok();
            for note in &game.notes {
                session.note(if is_mended { &note.made } else { &note.to_make });
            }
            for tie in &game.ties {
                session.note(tie);
            }
            self.totals.unproved += game.unproved;
            if is_mended {
                self.totals.games += 1;
                self.totals.slips += game.notes.len();
            } else {
                has_mends_left |= !game.notes.is_empty();
            }
        }
        if has_mends_left {
            session.note(&say!(
                session.language,
                "fix-not-rewritten",
                file = file_name(name, None)
            ));
        }
        has_mends_left
    }

    fn write(
        &mut self,
        entry: &Entry,
        old: &[u8],
        rewritten: &Rewritten,
        session: &mut Session,
    ) -> io::Result<()> {
        if self.args.diff {
            return session.print(diff(
                &entry.name(),
                &rewritten.old_text,
                &rewritten.new_text,
            ));
        }
        if !self.args.in_place {
            if self.is_mid_line {
                session.print("\n")?;
            }
            self.is_mid_line = !rewritten.new_text.ends_with('\n');
            return session.print(rewritten.file.as_deref().unwrap_or(old));
        }
        if let (Some(new), Some(path)) = (&rewritten.file, entry.path()) {
            let language = session.language;
            let file = path_name(path);
            match in_place::replace(path, old, new) {
                Ok(original) => session.note(&say!(
                    language,
                    "fix-original",
                    file = file,
                    original = path_name(&original)
                )),
                Err(error) => session.error(&say!(
                    language,
                    "output-failed",
                    file = file,
                    cause = io_error(language, &error)
                )),
            }
        }
        Ok(())
    }

    /// Nobody is to take a copy of a faulty file for a mended one, or find an empty file in its place.
    fn write_nothing(&self, session: &mut Session) {
        if self.has_one_file {
            session.out.discard();
        }
    }

    /// Lists the mends of a workbook or an archive, whose bytes are at `path`.
    fn list_mends(&mut self, entry: &Entry, path: &Path, session: &mut Session) -> io::Result<()> {
        let name = entry.name();
        let shown_path = path.display().to_string();
        let as_named = |file: &str| file.replacen(&shown_path, &name, 1);
        let plan = Plan {
            paths: &[path.to_owned()],
            options: self.plan.options.clone(),
            filter: Filter::default(),
            ..*self.plan
        };
        let language = session.language;
        let job = |game: &Game, batch: &mut Vec<GameMends>, _: Flush<Vec<GameMends>>| {
            batch.extend(GameMends::of(
                &Game {
                    file: &as_named(game.file),
                    ..*game
                },
                self.applying,
                language,
            ));
        };
        let mut faulty = Vec::new();
        let report = pipeline::run(&plan, job, |batch, notices| {
            faulty.append(batch);
            for notice in notices {
                match notice {
                    Notice::Unread(unread) => {
                        let is_found = entry.found || unread.file != shown_path;
                        let unread = InputError::new(
                            as_named(&unread.file),
                            is_found,
                            unread.line,
                            unread.error,
                        );
                        tell(&Notice::Unread(unread), session);
                    }
                    other => tell(&other, session),
                }
            }
            Ok(())
        })?;
        if report.read == 0 {
            return Ok(());
        }
        self.totals.invalid += faulty.len() as u64;
        let has_mends = self.note_mends(&name, &faulty, &[], session);
        let is_for_a_person = session.out.path().is_none() && io::stdout().is_terminal();
        if has_mends {
            self.write_nothing(session);
        } else if self.has_one_file && !self.args.diff && !self.args.in_place && !is_for_a_person {
            session.print(std::fs::read(path)?)?;
        }
        Ok(())
    }
}
