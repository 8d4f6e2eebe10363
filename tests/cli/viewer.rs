//! The page that steps through a game.

use std::process::Command;

use crate::{HOSTILE, fixture, folder, run, run_in};

const GAME: &str = "\
1. White 6-5: 24/18 18/13
2. Black 3-2: 24/21 21/19  # a <b>quiet</b> start
White doubles
Black takes
3. White 5-2: 13/8
4. Black 3-1: 24/21 19/18
Black resigns
";

#[test]
fn a_page_is_small_and_whole_and_has_the_moves_without_its_script() {
    for arguments in ["analyze --lang ru", "show"] {
        let page = run(
            &format!("{arguments} -f html --game 59"),
            fixture("season.txt"),
        )
        .out;
        assert!(page.len() < 150_000, "{}", page.len());
        assert!(!page.contains("http") && !page.contains("src="));
        assert!(page.matches("<tbody").count() > 80);
    }
    let page = run("show -f html", HOSTILE.replace("<script>", "</script>")).out;
    assert_eq!(page.matches("</script>").count(), 2);
    assert!(
        run("show -f html", GAME)
            .out
            .contains("a &lt;b&gt;quiet&lt;/b&gt; start")
    );
}

#[test]
fn a_page_has_a_row_for_each_action_and_no_path() {
    let record = GAME.replace("White doubles\nBlack takes", "Black doubles\nWhite takes");
    let files = folder(&[("private/club.txt", record.as_bytes())]);
    for arguments in ["show", "analyze", "analyze --mistakes 1"] {
        let page = run_in(
            files.path(),
            &format!("{arguments} -f html private/club.txt"),
        )
        .out;
        assert!(
            page.contains("club.txt") && !page.contains("private"),
            "{arguments}"
        );
    }
    let page = run("show -f html", &record).out;
    let row_with = |text: &str| page.split("<tbody").find(|row| row.contains(text)).unwrap();
    assert!(row_with("Error: Black").contains("Black doubles to 2"));
    let incomplete = row_with("played only");
    assert!(incomplete.contains("Rule (classic): ") && incomplete.contains("Legal plays ("));

    let twice_in_a_row =
        "1. White 6-5: 24/13\n2. White 6-4: 24/14\n3. White 6-2: 24/16\n4. White 6-3: 24/15\n";
    let page = run("show -f html", twice_in_a_row).out;
    assert!(
        page.split("<tbody")
            .any(|row| row.contains("2. W 6:4") && row.contains("twice in a row"))
    );
}

#[test]
fn a_game_with_a_proved_slip_is_shown_as_mended() {
    for arguments in ["show", "analyze --depth 1"] {
        let page = run(&format!("{arguments} -f html"), fixture("slip.txt")).out;
        assert!(page.contains("The game is shown as mended.") && page.contains("<td>104. "));
        assert!(!page.contains("Error:") && !page.contains("no result"));
    }
}

#[test]
fn a_double_that_is_missed_turn_after_turn_is_told_once() {
    let record = "[Jacoby \"On\"]\n[Position \"6x8 | 6x9\"]\n".to_owned()
        + &"White 6-1: 6/off 6/5\nBlack 2-1: 6/4 6/5\n".repeat(3);
    let missed = run("analyze -f jsonl", &record).lines()[0]["cube"]
        .as_array()
        .unwrap()
        .len();
    assert_eq!(missed, 3);
    assert_eq!(
        run("analyze", &record)
            .out
            .matches("did not double")
            .count(),
        1
    );
}

/// What the scripts below have in common. Each uses a page as a reader would, and notes what is then shown.
const DRIVER: &str = r##"
const seen = [];
let game = document;
const one = (selector) => game.querySelector(selector);
const look = (what) => seen.push(`${what}: ${one(".caption").textContent.slice(0, 8)} ${location.hash}`);
const press = (action) => { one(`[data-action=${action}]`).click(); look(action); };
const isInSight = (element) => {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= -1 && bottom <= innerHeight + 1;
};
const fitsAcross = () => seen.push(`fits: ${document.documentElement.scrollWidth <= innerWidth}`);
"##;

const STEPS: &str = r##"
look("link");
const firstNumber = () => seen.push(`number: ${one(".pieces text").textContent}`);
firstNumber();
seen.push(`notes: ${one(".panel").textContent.includes("a <b>quiet</b> start")}`);
press("first");
firstNumber();
dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
look("key");
press("mistake");
seen.push(`marks: ${one(".marks.made").children.length / 2} ${one(".marks.best").children.length / 2}`);
seen.push(`candidates: ${document.querySelectorAll(".panel tr").length - 1}`);
const whites = () => [...document.querySelectorAll(".checker[fill='#fbf7ee']")].map((checker) => checker.getAttribute("cx")).join();
const before = whites();
press("flip");
seen.push(`moved: ${whites() !== before}`);
document.querySelectorAll(".turns tbody")[5].click();
look("list");
const graph = one(".graph svg").getBoundingClientRect();
one(".graph svg").dispatchEvent(new MouseEvent("click", { clientX: graph.left + graph.width * 0.3, clientY: graph.top + 20 }));
look("graph");
press("last");
"##;

/// Opens a page at an address and in a window of this size, runs a script in it, and gives what the script has seen.
fn seen_in_browser(page: &str, hash: &str, window: &str, script: &str) -> Vec<String> {
    let script = format!("<script>{DRIVER}{script}\ndocument.title = seen.join('|');</script>");
    // Chromium has a least width for its window, and a frame has none.
    let (width, height) = window.split_once('x').unwrap();
    let frame = format!(
        "<iframe src='page.html{hash}' width={width} height={height} onload='document.title = contentDocument.title'></iframe>"
    );
    let page = page.replace("</body>", &format!("{script}</body>"));
    let files = folder(&[
        ("page.html", page.as_bytes()),
        ("frame.html", frame.as_bytes()),
    ]);
    let mut browser = Command::new(std::env::var("NARDY_CHROMIUM").unwrap_or("chromium".into()));
    browser.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--allow-file-access-from-files",
        "--dump-dom",
    ]);
    // Chromium refuses to start as root with its sandbox on.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&files.path().metadata().unwrap()) == 0 {
        browser.arg("--no-sandbox");
    }
    let place = files.path().display();
    let output = browser
        .arg(format!("--user-data-dir={place}/profile"))
        .arg(format!("file://{place}/frame.html"))
        .output()
        .unwrap();
    let document = String::from_utf8_lossy(&output.stdout);
    let title = document
        .split(['<', '>'])
        .skip_while(|&part| part != "title")
        .nth(1)
        .unwrap_or_else(|| panic!("{output:?}"));
    title.split('|').map(String::from).collect()
}

#[test]
#[ignore = "needs Chromium, on the PATH or named by NARDY_CHROMIUM"]
fn a_browser_steps_through_a_game() {
    let page = run("analyze -f html", GAME).out;
    let expected = [
        "link: 2. Black #turn-2",
        "number: 13",
        "notes: true",
        "first: 1. White #turn-1",
        "number: 1",
        "key: 2. Black #turn-2",
        "mistake: 3. White #turn-3",
        "marks: 1 2",
        "candidates: 3",
        "flip: 3. White #turn-3",
        "moved: true",
        "list: 4. Black #turn-4",
        "graph: 1. White #turn-1",
        "last: White wi #turn-5",
    ];
    assert_eq!(
        seen_in_browser(&page, "#turn-2", "1200x800", STEPS),
        expected
    );
}

#[test]
#[ignore = "needs Chromium, on the PATH or named by NARDY_CHROMIUM"]
fn a_phone_goes_through_a_match() {
    let game = |score| {
        format!("[White \"north\"]\n[Black \"south\"]\n[Match \"3\"]\n[Score \"{score}\"]\n")
    };
    let crawford_game = "1. White 6-5: 24/13\n2. Black 6-5: 24/13\n3. White 2-1: 13/10\n4. Black 2-1: 13/10\nBlack resigns\n";
    let record =
        game("0-0") + &GAME.replace("13/8", "13/8 24/22") + "\n" + &game("2-0") + crawford_game;
    let script = r##"
seen.push(one("h1 + nav li:last-child").textContent);
seen.push(`link: ${isInSight(one("#game-2 h2"))}`);
game = one("#game-2");
press("last");
press("earlier-mistake");
press("worst-0");
seen.push(one(".verdict").textContent.replace(/\d/g, "0"));
scrollTo(0, one(".turns").getBoundingClientRect().top + scrollY);
one(".turns tbody").click();
seen.push(`board: ${isInSight(one(".board"))}`);
fitsAcross();
"##;
    let expected = [
        "Game 2, north v south Match to 3: north 2, south 0. This is the Crawford game. White wins an oin (1 point) by resignation. north wins the match 3-0.",
        "link: true",
        "last: White wi #game-2-turn-5",
        "earlier-mistake: Black re #game-2-turn-5",
        "worst-0: 3. White #game-2-turn-3",
        "A blunder that cost 0.000.",
        "board: true",
        "fits: true",
    ];
    let page = run("analyze -f html", record).out;
    for window in ["360x640", "640x360"] {
        assert_eq!(
            seen_in_browser(&page, "#game-2", window, script),
            expected,
            "{window}"
        );
    }
}

#[test]
#[ignore = "needs Chromium, on the PATH or named by NARDY_CHROMIUM"]
fn a_problem_shows_its_answer_on_a_click() {
    let script = r#"
const showsAnswer = () => seen.push(`answer: ${/played \d/.test(one(".problem").innerText)}`);
seen.push(`problems: ${document.querySelectorAll(".problem").length}`);
seen.push(`lines on the board: ${one(".problem .board").querySelectorAll("g[stroke] path").length}`);
showsAnswer();
one("summary").click();
showsAnswer();
fitsAcross();
"#;
    let page = run(
        "analyze --fix --focus north --mistakes 3 --depth 1 -f html",
        fixture("slip.txt"),
    )
    .out;
    let expected = [
        "problems: 3",
        "lines on the board: 0",
        "answer: false",
        "answer: true",
        "fits: true",
    ];
    assert_eq!(seen_in_browser(&page, "", "360x640", script), expected);
}
