//! Reading and judging whole records, through the library.

mod clubs;
mod games;
mod habits;
mod spellings;

/// Each game as its turns, its result and its findings: `3 turns, White Oin 1 Resignation, head-limit@2`.
fn verdicts(record: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |game: &nardy::CheckedGame| {
        let result = game.result().map(|result| {
            let winner = result
                .winner
                .map_or("nobody".into(), |winner| format!("{winner:?}"));
            format!(
                "{winner} {:?} {} {:?}",
                result.kind, result.points, result.end
            )
        });
        let findings = game.findings().iter().map(|finding| {
            finding.turn().map_or(finding.code().into(), |turn| {
                format!("{}@{turn}", finding.code())
            })
        });
        std::iter::once(format!("{} turns", game.turns()))
            .chain(result)
            .chain(findings)
            .collect::<Vec<_>>()
            .join(", ")
    };
    nardy::check(record, None).iter().map(describe).collect()
}

/// `name: record => verdict of each game;`, where ` / ` in a record ends a line.
macro_rules! records {
    ($($name:ident: $record:expr => $($verdict:expr),*;)*) => {
        $(#[test]
        fn $name() {
            let wanted: &[&str] = &[$($verdict),*];
            assert_eq!(crate::verdicts($record.replace(" / ", "\n")), wanted);
        })*
    };
}
use records;
