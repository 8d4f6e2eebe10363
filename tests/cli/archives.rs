//! `.zip` and `.7z` archives, which are read like folders.
//!
//! The archives in `fixtures/archives` were made by 7-Zip and Info-ZIP. The password is `secret`.

use std::io::{Cursor, Write};

use crate::files::{GAME, gzip, zip};
use crate::{Run, fixture, folder, run, run_in};

fn archive(name: &str) -> Vec<u8> {
    std::fs::read(format!("fixtures/archives/{name}")).unwrap()
}

fn check(name: &str, bytes: &[u8]) -> Run {
    run_in(
        folder(&[(name, bytes)]).path(),
        &format!("check -f jsonl {name}"),
    )
}

/// Each game as `file#number`.
fn places(checked: &Run) -> Vec<String> {
    let place =
        |game: &serde_json::Value| format!("{}#{}", game["file"].as_str().unwrap(), game["game"]);
    checked.lines().iter().map(place).collect()
}

#[track_caller]
fn assert_fails(checked: &Run, complaint: &str) {
    assert!(checked.err.contains(complaint), "{}", checked.err);
    assert_eq!(checked.status, 2);
}

fn replace_all(bytes: &mut [u8], old: &[u8], new: &[u8]) {
    let places: Vec<usize> = memchr::memmem::find_iter(bytes, old).collect();
    assert!(!places.is_empty());
    for at in places {
        bytes[at..at + old.len()].copy_from_slice(new);
    }
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

/// A `.7z` archive of these packed streams and this header, with the right checksums.
fn seven_zip(streams: &[u8], header: &[u8]) -> Vec<u8> {
    let offset = (streams.len() as u64).to_le_bytes();
    let size = (header.len() as u64).to_le_bytes();
    let location = [&offset[..], &size, &checksum(header)].concat();
    [
        b"7z\xbc\xaf\x27\x1c\0\x04",
        &checksum(&location)[..],
        &location,
        streams,
        header,
    ]
    .concat()
}

#[test]
fn members_are_files_of_their_own_in_name_order() {
    let workbook = std::fs::read("fixtures/workbook.xlsx").unwrap();
    let season = zip(&[
        ("b.txt.gz", &gzip(GAME)),
        ("a.xlsx", &workbook),
        ("a\\z.txt", GAME),
        ("readme.md", b"hello"),
        (".git/a", GAME),
        (".git/b/c", GAME),
        ("__MACOSX/a/._z.txt", GAME),
    ]);
    let checked = check("s.zip", &season);
    assert_eq!(
        places(&checked),
        [
            "s.zip/a/z.txt#1",
            "s.zip/a.xlsx#1",
            "s.zip/a.xlsx#2",
            "s.zip/b.txt.gz#1"
        ]
    );
    for skipped in ["readme.md", ".git", "__MACOSX"] {
        let note = format!("skipped s.zip/{skipped}:");
        assert_eq!(checked.err.matches(&note).count(), 1, "{}", checked.err);
    }
}

#[test]
fn a_7z_archive_is_read_alike_however_it_was_packed() {
    for name in ["solid.7z", "separate.7z", "filtered.7z"] {
        let checked = check("s", &archive(name));
        let expected = [
            "s/a.txt#1",
            "s/a.txt#2",
            "s/m/1.txt#1",
            "s/z.txt#1",
            "s/март/2.txt#1",
        ];
        assert_eq!(places(&checked), expected, "{name}: {}", checked.err);
        assert_eq!(checked.err.matches("note: skipped").count(), 3, "{name}");
        assert_eq!(checked.status, 0, "{name}");
    }
}

#[test]
fn a_zip_member_may_be_packed_with_deflate64() {
    let checked = check("s", &archive("deflate64.zip"));
    assert_eq!(
        places(&checked),
        ["s/b.txt#1", "s/b.txt#2", "s/b.txt#3", "s/b.txt#4"]
    );
    assert_eq!(checked.err, "");
}

#[test]
fn an_archive_may_come_from_standard_input_and_be_gzipped() {
    let packed = zip(&[("a.txt", GAME)]);
    assert_eq!(places(&run("check -f jsonl", &packed)), ["-/a.txt#1"]);
    assert_eq!(
        places(&check("s.zip.gz", &gzip(&packed))),
        ["s.zip.gz/a.txt#1"]
    );
    assert_eq!(run("check -f jsonl", archive("solid.7z")).lines().len(), 5);
}

#[test]
fn names_in_cp866_come_out_in_russian() {
    for name in ["Март.txt", "сад"] {
        let stand_in = "x".repeat(name.chars().count());
        let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let options = zip::write::SimpleFileOptions::default().system(zip::System::Dos);
        writer.start_file(&stand_in, options).unwrap();
        writer.write_all(GAME).unwrap();
        let mut packed = writer.finish().unwrap().into_inner();
        replace_all(
            &mut packed,
            stand_in.as_bytes(),
            &encoding_rs::IBM866.encode(name).0,
        );
        assert_eq!(places(&check("s", &packed)), [format!("s/{name}#1")]);
        assert_eq!(
            places(&check("s", &zip(&[(name, GAME)]))),
            [format!("s/{name}#1")]
        );
    }
}

#[test]
fn archives_are_opened_three_deep() {
    let third = zip(&[("4", &archive("solid.7z")), ("a.txt", GAME)]);
    let checked = check("1", &zip(&[("2", &zip(&[("3", &third)]))]));
    assert_eq!(places(&checked), ["1/2/3/a.txt#1"]);
    assert_fails(&checked, "1/2/3/4: it is an archive inside three others");
}

#[test]
fn an_archive_with_no_games_fails_like_such_a_folder() {
    let notes = zip(&[("notes.md", b"hello")]);
    assert_fails(&check("s.zip", &notes), "s.zip: no file there holds a game");
    assert_fails(&run("check", &notes), "<stdin>: no file there holds a game");
    assert_fails(&check("s.zip", &zip(&[])), "s.zip: it is empty");
    assert_fails(&check("s.7z", &seven_zip(b"", b"")), "s.7z: it is empty");
}

#[test]
fn a_password_or_a_rare_method_is_named_and_costs_no_other_member() {
    let checked = check("s", &archive("password.zip"));
    assert_fails(&checked, "s/a.txt: it is protected by a password");
    assert_eq!(places(&checked), ["s/z.txt#1"]);
    assert_fails(
        &check("s", &archive("password.7z")),
        "s/z.txt: it is protected",
    );
    assert_fails(
        &check("s", &archive("password-on-names.7z")),
        "s: it is protected",
    );
    assert_fails(
        &check("s", &archive("ppmd.7z")),
        "s/z.txt: it is packed by a method",
    );
}

#[test]
fn a_damaged_member_is_not_judged_and_costs_no_other() {
    let mut packed = zip(&[("a.txt", b"65: 24/13\n"), ("b.txt", GAME)]);
    replace_all(&mut packed, &checksum(b"65: 24/13\n"), b"oops");
    let checked = check("s", &packed);
    assert_fails(&checked, "s/a.txt: the archive is cut short or damaged");
    assert_eq!(places(&checked), ["s/b.txt#1"]);
}

#[test]
fn a_member_that_shares_its_name_is_not_lost_in_silence() {
    let mut packed = zip(&[("a.txt", GAME), ("b.txt", GAME)]);
    replace_all(&mut packed, b"b.txt", b"a.txt");
    assert_fails(&check("s", &packed), "have the same name");
}

#[test]
fn a_7z_header_cannot_ask_for_unbounded_memory() {
    let terabyte = b"\xff\0\0\0\0\0\x01\0\0";
    // One packed stream of one byte, which LZMA2 with a dictionary of 4 GiB is to make a terabyte of.
    let streams = [
        b"\x06\0\x01\x09\x01\0\x07\x0b\x01\0\x01\x21\x21\x01\x28\x0c",
        &terabyte[..],
        b"\0\x08\0\0",
    ]
    .concat();
    let cases = [
        (
            [b"\x01\x04", &streams[..], b"\x05\x01\0\0"].concat(),
            "needs a dictionary larger than the limit",
        ),
        (
            [b"\x17", &streams[..]].concat(),
            "list of files is past the limit",
        ),
        (
            [b"\x01\x05", &terabyte[..], b"\0\0"].concat(),
            "cut short or damaged",
        ),
    ];
    for (header, complaint) in cases {
        assert_fails(&check("s", &seven_zip(b"\0", &header)), complaint);
    }
}

#[test]
fn no_changed_or_missing_byte_of_an_archive_stops_the_run() {
    let separate = archive("separate.7z");
    let offset = u64::from_le_bytes(separate[12..20].try_into().unwrap());
    let (streams, header) = separate[32..].split_at(offset as usize);
    let mut variants = Vec::new();
    for header in variants_of(header) {
        variants.push(seven_zip(streams, &header));
    }
    variants.extend(variants_of(&archive("filtered.7z")));
    variants.extend(variants_of(&zip(&[("a.txt", GAME), ("b/c.txt", GAME)])));
    let names: Vec<String> = (0..variants.len()).map(|index| index.to_string()).collect();
    let mut files = vec![("last.txt", GAME)];
    for (name, bytes) in names.iter().zip(&variants) {
        files.push((name, bytes));
    }
    let checked = run_in(folder(&files).path(), "check -f jsonl .");
    assert_eq!(checked.status, 2);
    assert!(places(&checked).last().unwrap().ends_with("last.txt#1"));
}

/// The bytes cut short at each place, and with each byte changed in three ways.
fn variants_of(bytes: &[u8]) -> Vec<Vec<u8>> {
    let mut variants = Vec::new();
    for at in 0..bytes.len() {
        variants.push(bytes[..at].to_vec());
        for byte in [0, 0xff, bytes[at].wrapping_add(1)] {
            let mut changed = bytes.to_vec();
            changed[at] = byte;
            variants.push(changed);
        }
    }
    variants
}

#[test]
fn large_members_give_the_same_output_on_any_number_of_threads() {
    let large = fixture("season.txt").repeat(4);
    let packed = zip(&[
        ("a", large.as_bytes()),
        ("b", GAME),
        ("c", large.as_bytes()),
    ]);
    let alone = run("check -f jsonl -j 1", &packed);
    assert_eq!(alone.lines().len(), 529);
    assert_eq!(run("check -f jsonl -j 4", &packed).out, alone.out);
}

#[test]
fn for_another_archive_the_message_gives_the_command_to_pipe() {
    let tar = [&[0; 257][..], b"ustar"].concat();
    let cases: [(&[u8], &str); 6] = [
        (b"Rar!\x1a\x07", "unrar p -inul"),
        (b"\xfd7zXZ\0", "xz -dc"),
        (b"BZh9", "bzip2 -dc"),
        (b"\x28\xb5\x2f\xfd", "zstd -dc"),
        (&tar, "tar -xOf"),
        (&gzip(&tar), "tar -xOf"),
    ];
    for (bytes, command) in cases {
        assert_fails(
            &check("s", bytes),
            &format!("`{command} FILE | nardy check`"),
        );
    }
}
