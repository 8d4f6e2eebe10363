//! The page that steps through a game.

use std::process::Command;

use crate::{HOSTILE, fixture, folder, run};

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

/// Uses the page as a reader would, and notes after each action what is shown.
const DRIVER: &str = r##"<script>
const seen = [];
const one = (selector) => document.querySelector(selector);
const look = (what) => seen.push(`${what}: ${one(".caption").textContent.slice(0, 8)} ${location.hash}`);
const press = (action) => { one(`[data-action=${action}]`).click(); look(action); };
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
document.querySelectorAll(".turns tbody")[3].click();
look("list");
const graph = one(".graph svg").getBoundingClientRect();
one(".graph svg").dispatchEvent(new MouseEvent("click", { clientX: graph.left + graph.width * 0.3, clientY: graph.top + 20 }));
look("graph");
press("last");
document.title = seen.join("|");
</script>"##;

#[test]
#[ignore = "needs Chromium, on the PATH or named by NARDY_CHROMIUM"]
fn a_browser_steps_through_a_game() {
    let page = run("analyze -f html", GAME)
        .out
        .replace("</body>", &format!("{DRIVER}</body>"));
    let files = folder(&[("page.html", page.as_bytes())]);
    let mut browser = Command::new(std::env::var("NARDY_CHROMIUM").unwrap_or("chromium".into()));
    browser.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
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
        .arg(format!("file://{place}/page.html#turn-2"))
        .output()
        .unwrap();
    let document = String::from_utf8_lossy(&output.stdout);
    let title = document
        .split(['<', '>'])
        .skip_while(|&part| part != "title")
        .nth(1)
        .unwrap_or_else(|| panic!("{output:?}"));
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
    assert_eq!(title.split('|').collect::<Vec<_>>(), expected);
}
