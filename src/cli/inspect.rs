//! `nardy inspect`.

use std::io;

use clap::ValueEnum;

use super::error::{CommandError, Done};
use super::filters::Filters;
use super::inputs::{BLOCK_BYTES, Inputs};
use super::session::{Session, Status};
use crate::input::{FileEntry, OpenFile, Opened, ReadError, entries, open};
use crate::mend::each_game;
use crate::pipeline::{InputError, Notice, Plan};
use crate::read::{Inspection, Method, More, SAMPLE_BYTES};
use crate::report::document::text;
use crate::report::inspection::InspectedFile;
use crate::words::say;

/// Show how a file is read, or write that as a layout to correct
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nardy inspect server.log
  nardy inspect server.log --format layout -o server.toml
  nardy inspect server.log --layout server.toml

Exit status: 0 every file was read, 1 no games were found in one, 2 wrong usage or an unreadable input.")]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// How to write it: json has a line for each file, and layout is the TOML that --layout takes
    #[arg(short, long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
    Layout,
}

struct Inspector<'a> {
    format: Format,
    plan: &'a Plan<'a>,
    /// The layout file of each input, and whether that input could be read.
    layouts: Vec<(String, bool)>,
}

impl Args {
    pub fn run(self, session: &mut Session) -> Done {
        let plan = self
            .inputs
            .prepare(&Filters::default(), BLOCK_BYTES, session)?;
        let mut inspector = Inspector {
            format: self.format,
            plan: &plan,
            layouts: Vec::new(),
        };
        let files: Vec<FileEntry> = entries(plan.paths).collect();
        if self.format == Format::Layout && files.len() > 1 {
            return Err(CommandError::Usage(say!(
                session.language,
                "inspect-one-file"
            )));
        }
        for entry in files {
            inspector.inspect_entry(entry, session)?;
        }
        // Of a workbook's sheets or an archive's members, the first with games is meant.
        let layouts = &inspector.layouts;
        if let Some((layout, _)) = layouts
            .iter()
            .find(|(_, is_read)| *is_read)
            .or(layouts.first())
        {
            session.print(layout)?;
        }
        Ok(())
    }
}

impl Inspector<'_> {
    fn inspect_entry(&mut self, entry: FileEntry, session: &mut Session) -> io::Result<()> {
        let (name, is_found) = (entry.name(), entry.found);
        let outcome = match open(entry, &self.plan.options) {
            Ok(Opened::File(source)) => self.inspect_source(&name, source, session)?,
            Ok(Opened::Archive(archive)) => {
                for member in archive {
                    self.inspect_entry(member, session)?;
                }
                Ok(())
            }
            Err(error) => Err(error),
        };
        if let Err(error) = outcome {
            let error = InputError::new(name, is_found, 1, error);
            session.tell_notice(&Notice::Unread(error));
        }
        Ok(())
    }

    /// Takes the start of the file, or of each of its sheets.
    fn inspect_source(
        &mut self,
        name: &str,
        mut source: OpenFile,
        session: &mut Session,
    ) -> io::Result<Result<(), ReadError>> {
        let mut sample = String::new();
        let mut is_done = false;
        loop {
            let block = source.next();
            if block.begins {
                sample.clear();
                is_done = false;
            }
            if !is_done {
                sample += &block.text;
                is_done = block.more == More::None || sample.len() >= SAMPLE_BYTES;
                let sheet = block.sheet.as_ref().map(|sheet| sheet.name.as_str());
                if is_done && !sample.is_empty() {
                    let more = if block.more == More::None {
                        More::None
                    } else {
                        More::Coming
                    };
                    let inspection =
                        Inspection::of(&sample, more, self.plan.options.layout.as_ref());
                    let encoding = Some(source.encoding().name()).filter(|_| sheet.is_none());
                    let file =
                        InspectedFile::new(name, sheet, encoding, &inspection, session.language);
                    self.report(file, inspection, session)?;
                }
            }
            match block.end {
                Some(end) => return Ok(end),
                None if is_done && block.sheet.is_none() => return Ok(Ok(())),
                None => {}
            }
        }
    }

    fn report(
        &mut self,
        mut file: InspectedFile,
        mut inspection: Inspection,
        session: &mut Session,
    ) -> io::Result<()> {
        let is_read =
            !matches!(inspection.method, Method::Failed(_)) && inspection.records.count() > 0;
        each_game(&mut inspection.records, "", self.plan.book, |game| {
            file.add_game(game)
        });
        if !is_read {
            session.raise(Status::FoundErrors);
        }
        match self.format {
            Format::Text => session.print(text::render(
                &file.blocks(session.language),
                session.style().colour,
            )),
            Format::Json => session.print_json(&file),
            Format::Layout => {
                self.layouts
                    .push((file.layout_file(session.language), is_read));
                Ok(())
            }
        }
    }
}
