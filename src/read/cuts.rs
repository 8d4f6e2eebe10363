//! However a file is cut into blocks, the same records come of it.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{More, Reader, Records, records};
use crate::record::Record;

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

/// Cuts after each line for which `cuts` has a `true`.
fn blocks<'a>(text: &'a str, cuts: &[bool]) -> Vec<&'a str> {
    let mut blocks = Vec::new();
    let mut start = 0;
    for ((end, _), &is_cut) in text.match_indices('\n').zip(cuts.iter().cycle()) {
        if is_cut {
            blocks.push(&text[start..=end]);
            start = end + 1;
        }
    }
    blocks.push(&text[start..]);
    blocks
}

/// Reads blocks in order, and with `speculates` each of them first as a worker would that knows nothing of the others.
fn read_in_blocks(blocks: &[&str], speculates: bool) -> Vec<Record> {
    let mut reader = Reader::default();
    let mut all = Vec::new();
    for (index, block) in blocks.iter().enumerate() {
        let more = if index + 1 == blocks.len() {
            More::None
        } else {
            More::Coming
        };
        let mut confirmed = Records::default();
        let mut guessed = Records::default();
        let speculation = if speculates {
            Reader::speculate(super::Context::default(), block, more, &mut guessed)
        } else {
            None
        };
        match speculation {
            Some(speculation) => {
                reader.catch_up(speculation, block, more, &mut confirmed, &mut guessed)
            }
            None => reader.feed(block, more, &mut confirmed),
        }
        all.extend(confirmed.iter().chain(guessed.iter()).cloned());
    }
    all
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_way_of_cutting_a_mixed_file_gives_the_same_records(
        samples in prop::collection::vec(prop::sample::select(SAMPLES), 1..14),
        cuts in (0.02..0.9).prop_flat_map(|share| prop::collection::vec(prop::bool::weighted(share), 64)),
        speculates: bool,
    ) {
        let text = samples.concat();
        prop_assert_eq!(read_in_blocks(&blocks(&text, &cuts), speculates), records(&text, None).to_vec());
    }
}
