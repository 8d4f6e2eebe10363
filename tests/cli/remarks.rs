//! An export keeps the remarks of a transcript.

use serde_json::json;

use crate::run;

const GAME: &str = "\
[Event \"Cup (final) #2\"]
[White \"north\"]
# played at the club
1. White 6-5: 24/18 18/13  # better was 6-5: 24/13 \"they say\"
2. Black 3-3: 24/21(2) 21/18(2) (quick) { over
two lines }
Black resigns  # timeout
Result: White wins (oin)
";

#[test]
fn text_and_json_keep_the_remarks_and_read_back_alike() {
    let text = run("export -f text", GAME).out;
    let expected = "\n# played at the club\n1. White 6-5: 24/18 18/13  # better was 6-5: 24/13 \"they say\"\n\
                    2. Black 3-3: 24/21 24/21 21/18 21/18  # quick\n# over two lines\nBlack resigns  # timeout\nResult:";
    assert!(text.contains(expected), "{text}");
    assert_eq!(run("export -f text", &text).out, text);

    let exported = run("export", GAME);
    let line = &exported.lines()[0];
    assert_eq!(line["remarks"], json!(["played at the club"]));
    assert_eq!(
        line["moves"][1]["remarks"],
        json!(["quick", "over two lines"])
    );
    let again = &run("export", &exported.out).lines()[0];
    for field in ["remarks", "moves", "result", "tags"] {
        assert_eq!(again[field], line[field]);
    }
}
