//! `nardy fix`.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

use super::draft::{self, DraftFile};
use super::error::{CommandError, Done};
use super::filters::Filters;
use super::fix_report::{Fate, Report, Survey};
use super::inputs::{BLOCK_BYTES, Inputs, no_games_message, path_name};
use super::joined::{FileBytes, Joined};
use super::session::Session;
use crate::input::{FileEntry, RawLines, ReadError, entries, is_by_product};
use crate::mend::Applying;
use crate::pipeline::{InputError, Notice, Plan};
use crate::report::diff::Diff;
use crate::report::file_errors::io_error;
use crate::report::labels::file_name;
use crate::rewrite::{Census, TextFile};
use crate::words::say;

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

/// One run of the command.
struct Fixer<'a> {
    args: &'a Args,
    plan: Plan<'a>,
    /// The output is this one file's, so it can be written even if it is no text.
    has_one_file: bool,
    joined: Joined,
    report: Report,
}

/// A file with its mends.
struct Mended {
    draft: DraftFile,
    census: Census,
}

impl Args {
    pub fn run(self, session: &mut Session) -> Done {
        let language = session.language;
        let plan = self
            .inputs
            .prepare(&Filters::default(), BLOCK_BYTES, session)?;
        session.gives_verdict = true;
        // The folders are listed first, as files are added to them on the way.
        let files: Vec<FileEntry> = entries(plan.paths).collect();
        if self.in_place {
            check_in_place(&files, session)?;
        }
        let mut fixer = Fixer {
            args: &self,
            plan: plan.clone(),
            has_one_file: matches!(&files[..], [only] if !only.found),
            joined: Joined::default(),
            report: Report::default(),
        };
        for entry in files {
            // Starting threads would take longer than reading a small file.
            let is_small = entry.size.is_some_and(|size| size < BLOCK_BYTES as u64);
            fixer.plan.threads = if is_small { 1 } else { plan.threads };
            fixer.fix_file(entry, session)?;
        }
        fixer.joined.write(&plan, session)?;
        let fate = if session.has_failed() && session.out.path().is_some() {
            Fate::Lost
        } else {
            session.out.close(true)?;
            if self.diff {
                Fate::ShownAsDiff
            } else {
                Fate::Written
            }
        };
        fixer.report.tell(fate, session)?;
        if fixer.report.files_read > 0 {
            fixer.report.tell_totals(self.diff, session);
        } else if !session.has_failed() {
            session.error(&no_games_message(&plan, language));
        }
        Ok(())
    }
}

fn check_in_place(files: &[FileEntry], session: &Session) -> Done {
    let language = session.language;
    let mut to_read = files.iter().filter(|file| file.refusal.is_none());
    if to_read.clone().any(|file| file.size.is_none()) || session.out.path().is_some() {
        return Err(CommandError::Usage(say!(language, "fix-in-place-input")));
    }
    if let Some(backup) = to_read.find_map(|file| file.path().filter(|path| is_by_product(path))) {
        let message = say!(language, "fix-in-place-backup", file = path_name(backup));
        return Err(CommandError::Usage(message));
    }
    Ok(())
}

/// A file is read several times, so a pipe is copied to the disk.
fn store(entry: &mut FileEntry) -> Result<FileBytes, ReadError> {
    if let Some(refusal) = entry.refusal.take() {
        return Err(refusal);
    }
    if let (Some(path), Some(_)) = (entry.path(), entry.size) {
        return Ok(FileBytes::Original(path.to_owned()));
    }
    let mut copy = DraftFile::private()?;
    match entry.path() {
        Some(path) => io::copy(&mut File::open(path)?, &mut copy.file)?,
        None => io::copy(&mut io::stdin(), &mut copy.file)?,
    };
    Ok(FileBytes::Draft(copy.name))
}

impl Fixer<'_> {
    fn fix_file(&mut self, mut entry: FileEntry, session: &mut Session) -> io::Result<()> {
        let name = entry.name();
        let stored = match store(&mut entry) {
            Ok(stored) => stored,
            Err(error) => {
                let error = InputError::new(name, entry.found, 1, error);
                session.tell_notice(&Notice::Unread(error));
                return Ok(());
            }
        };
        let path = stored.path();
        let is_text = matches!(
            RawLines::open(path, self.plan.options.encoding),
            Ok(Some(_))
        );
        let applying = if self.args.unproved {
            Applying::Unproved
        } else {
            Applying::Proved
        };
        let survey = Survey::of(
            entry.with_bytes_at(path),
            is_text,
            applying,
            &self.plan,
            session,
        )?;
        if survey.census.games == 0 {
            Ok(())
        } else if self.args.in_place {
            self.replace(path, survey, session)
        } else if self.args.diff {
            self.show_diff(&name, path, survey, session)
        } else {
            self.add_to_output(&name, stored, is_text, survey, session)
        }
    }

    /// Writes the file with its mends to a draft. `None` if none can be written.
    fn mend(
        &self,
        path: &Path,
        survey: &mut Survey,
        new_draft: impl FnOnce() -> io::Result<DraftFile>,
    ) -> io::Result<Option<Mended>> {
        if survey.changes.is_empty() || survey.has_failed {
            return Ok(None);
        }
        let draft = new_draft()?;
        let source = (self.text_file(path), survey.census.games);
        let census =
            survey
                .changes
                .write_confirmed(source, (&draft.file, draft.path()), &self.plan)?;
        Ok(census.map(|census| Mended { draft, census }))
    }

    fn text_file<'a>(&'a self, path: &'a Path) -> TextFile<'a> {
        TextFile {
            path,
            options: &self.plan.options,
        }
    }

    fn replace(
        &mut self,
        path: &Path,
        mut survey: Survey,
        session: &mut Session,
    ) -> io::Result<()> {
        let language = session.language;
        let name = path.display().to_string();
        let file = path_name(path);
        let replaced = match self.mend(path, &mut survey, || draft::draft_of(path)) {
            Ok(Some(Mended { draft, census })) => {
                draft::replace(path, draft).map(|original| (census, original))
            }
            Ok(None) => {
                self.report.add(&name, survey, None, language)?;
                return self.report.tell(Fate::Written, session);
            }
            Err(error) => Err(error),
        };
        match replaced {
            Ok((census, original)) => {
                self.report.add(&name, survey, Some(census), language)?;
                self.report.tell(Fate::Written, session)?;
                let original = path_name(&original);
                session.note(&say!(
                    language,
                    "fix-original",
                    file = file,
                    original = original
                ));
            }
            Err(error) => {
                let cause = io_error(language, &error);
                session.error(&say!(
                    language,
                    "fix-not-replaced",
                    file = file,
                    cause = cause
                ));
                self.report.add_unchanged(&survey);
            }
        }
        Ok(())
    }

    fn show_diff(
        &mut self,
        name: &str,
        path: &Path,
        mut survey: Survey,
        session: &mut Session,
    ) -> io::Result<()> {
        let mended = self.mend(path, &mut survey, DraftFile::private)?;
        if mended.is_some() {
            let mut diff = Diff::new(name);
            survey
                .changes
                .each_passage(self.text_file(path), |old, new, encoding| {
                    let [old, new] =
                        [old, new].map(|bytes| encoding.decode_without_bom_handling(bytes).0);
                    session.print(diff.add(&old, &new))
                })?;
            session.print(diff.finish())?;
        }
        self.report.add(
            name,
            survey,
            mended.map(|mended| mended.census),
            session.language,
        )
    }

    fn add_to_output(
        &mut self,
        name: &str,
        stored: FileBytes,
        is_text: bool,
        mut survey: Survey,
        session: &mut Session,
    ) -> io::Result<()> {
        let mended = self.mend(stored.path(), &mut survey, DraftFile::private)?;
        let census = mended.as_ref().map(|mended| mended.census);
        let is_for_a_person = session.out.path().is_none() && io::stdout().is_terminal();
        let is_only_listed = survey.has_mends && (survey.has_json || !is_text);
        if let Some(Mended { draft, census }) = mended {
            self.joined.add(FileBytes::Draft(draft.name), census);
        } else if is_only_listed && self.has_one_file {
            // Nobody is to take a copy of a faulty file for a mended one, or find an empty file in its place.
            session.out.discard();
        } else if is_only_listed || (!is_text && !self.has_one_file) {
            session.note(&say!(
                session.language,
                "fix-left-out",
                file = file_name(name, None)
            ));
        } else if is_text || !is_for_a_person {
            self.joined.add(stored, survey.census);
        }
        self.report.add(name, survey, census, session.language)
    }
}
