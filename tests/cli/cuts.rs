//! However a file is cut into blocks, the same games come of it.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::games::random;
use crate::{folder, run_in};

/// `export` reads so many bytes at a time, and ends its block at the last line end in them.
const BLOCK_BYTES: usize = 128 << 10;
const MIXED_FILES: u64 = 40;

/// Short records of every form, among them all that need more than one line to be read.
const SAMPLES: &[&str] = &[
    "[White \"north\"]\n[Black \"south\"]\n\nOpening: 5-2\n1. north 6-5: 24/13\n2. south 3-1: 24/20\nResult: 1-0\n",
    "1. 6-5: 24/13\n2. 3-2: 24/19\n3. 4-1: 13/8\n",
    "\n[Result \"0-1\"]\n[White \"east\"]\n65: 24/13\n",
    "65: 24/13 { a remark\n1. White 6-5: 24/13\nover lines } 31: 24/20\nRound: 2\n",
    "65: 24/13 { never closed\n31: 24/20\n",
    "Game 2\n1 6-5 24/13\n2 3-2 24/19\nhe left\n",
    "; [Event \"cup\"]\n 3 point match\n Game 1\n a : 0     c : 0\n  1) 65: 24/13     31: 24/20\n     Wins 1 point\n",
    "Белые;Север;;\nХод;Цвет;Зары;Ходы\n1;Белые;06.май;24-13\n2;Чёрные;3:02;\"24-21\n21-19\"\n",
    "Game,Dice,Move\n1,65,24/13\n2,65,24/13\n2,32,\"24/19\n",
    "{\"id\":1,\"moves\":[{\"dice\":[6,5],\"steps\":[[24,13]]}]}\n",
    "[\n {\n  \"moves\": [\n   {\"dice\": [6,5], \"steps\": [[24,13]]}\n  ]\n },\n {\"moves\": []}\n]\n",
    "{\"moves\":[{\"dice\":[6,5],\n",
    "White: west\nBlack: east\nResult: west wins\n\n",
    "Партия 2. Север — Юг\nПервый ход: Юг\n1. 6-5: 24/?\n3. ?-2: 24/19\n",
    "north - south 2:0\nsouth 5:3 east\n",
    "game_id,ply,color,roll,from,to\na,1,white,6-5,24,18\nb,1,black,3-1,24,20\na,1,white,6-5,18,13\n",
    "10:00:01 INFO {\"game_id\":7,\"type\":\"roll\",\"dice\":[6,5]}\n10:00:02 INFO {\"game_id\":7,\"type\":\"move\",\"from\":24,\"to\":13}\n",
    "{\"games\": [\n {\"id\": 1, \"moves\": [{\"dice\": [6,5], \"steps\": [[24,13]]}]},\n {\"id\": 2, \"moves\": []}\n]}\n",
];

/// The text below a line of so many spaces that the first block ends at this offset of the text.
fn cut_at(offset: usize, text: &str) -> String {
    format!("{}\n{text}", " ".repeat(BLOCK_BYTES - 1 - offset))
}

#[test]
fn a_cut_after_any_line_of_a_mixed_file_gives_the_same_games() {
    for seed in 0..MIXED_FILES {
        let mut random = random(seed);
        let count = random.random_range(1..14);
        let text: String = (0..count)
            .map(|_| *SAMPLES.choose(&mut random).unwrap())
            .collect();
        let files = folder(&[("whole", format!("\n{text}").as_bytes())]);
        let whole = run_in(files.path(), "export -j1 whole").out;
        assert!(whole.contains("\"moves\":"), "{text}");

        let mut names = Vec::new();
        let mut expected = String::new();
        for (line_end, _) in text.match_indices('\n') {
            let name = line_end.to_string();
            std::fs::write(files.path().join(&name), cut_at(line_end + 1, &text)).unwrap();
            expected += &whole.replace("\"file\":\"whole\"", &format!("\"file\":\"{name}\""));
            names.push(name);
        }
        // With several threads, a worker reads the second block by a guess at the first.
        for threads in [1, 4] {
            let cut = run_in(
                files.path(),
                &format!("export -j{threads} {}", names.join(" ")),
            )
            .out;
            for (line, expected) in cut.lines().zip(expected.lines()) {
                assert_eq!(line, expected, "{text}");
            }
            assert_eq!(cut.lines().count(), expected.lines().count(), "{text}");
        }
    }
}
