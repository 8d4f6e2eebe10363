//! Charts and graphs as SVG inside a page. Their colours are in `page.css`.

use maud::{Markup, html};

use super::block::{Bar, ChancesGraph, Chart, Curve, LineChart};
use crate::words::plain::plain;

const CHART_WIDTH: f64 = 420.0;
/// The line on which the bars stand.
const CHART_FLOOR: f64 = 124.0;
const TALLEST_BAR: f64 = 104.0;
/// The shares of a bar's slot that the bar takes, and that the gap on each side of it takes.
const BAR_SHARE: f64 = 0.76;
const GAP_SHARE: f64 = 0.12;
/// About how wide a character of a count is.
const DIGIT_WIDTH: f64 = 7.0;
/// How far above its bar a count stands.
const COUNT_LIFT: f64 = 4.0;

/// The edges and the size of the area that a graph's curves run in.
const GRAPH_LEFT: f32 = 34.0;
const GRAPH_FLOOR: f32 = 168.0;
const GRAPH_WIDTH: f32 = 376.0;
const GRAPH_HEIGHT: f32 = 160.0;
const GRID_PERCENTS: [u8; 5] = [0, 25, 50, 75, 100];
/// Turns are numbered at multiples of this, with at most `MAX_TICKS` steps along the axis.
const TICK_TURNS: usize = 10;
const MAX_TICKS: usize = 12;

/// A coordinate, to a tenth.
fn tenths(value: impl Into<f64>) -> String {
    format!("{:.1}", value.into())
}

pub(super) fn chart(chart: &Chart) -> Markup {
    let layout = ChartLayout::of(chart);
    html! {
        svg.chart viewBox={"0 0 " (CHART_WIDTH) " 160"} role="img"
            aria-label={(chart.count_heading) ": " (chart.label_heading)} {
            @for (index, bar) in chart.bars.iter().enumerate() {
                (layout.bar(index, bar))
            }
            path.axis d={"M0 " (CHART_FLOOR) "H" (CHART_WIDTH)} {}
            text.caption x=(CHART_WIDTH / 2.0) y="155" { (chart.label_heading) }
        }
    }
}

struct ChartLayout {
    /// The width of a bar with the gaps beside it.
    slot: f64,
    peak: f64,
    /// Counts stand above their bars only if they all fit. Each bar's tooltip always has its count.
    shows_counts: bool,
}

impl ChartLayout {
    fn of(chart: &Chart) -> ChartLayout {
        let slot = CHART_WIDTH / chart.bars.len().max(1) as f64;
        let fits = |bar: &Bar| DIGIT_WIDTH * bar.shown.chars().count() as f64 <= slot;
        ChartLayout {
            slot,
            peak: chart.peak(),
            shows_counts: chart.bars.iter().all(fits),
        }
    }

    fn y(&self, count: f64) -> f64 {
        CHART_FLOOR - count / self.peak * TALLEST_BAR
    }

    fn bar(&self, index: usize, bar: &Bar) -> Markup {
        let left = index as f64 * self.slot;
        let middle = tenths(left + self.slot / 2.0);
        let top = self.y(bar.count as f64);
        let expected_top = self.y(bar.expected.unwrap_or(0.0));
        html! {
            rect x=(tenths(left + self.slot * GAP_SHARE)) y=(tenths(top))
                width=(tenths(self.slot * BAR_SHARE)) height=(tenths(CHART_FLOOR - top)) {
                title { (bar.label) ": " (bar.shown) }
            }
            @if bar.expected.is_some() {
                path.expected d={"M" (tenths(left)) " " (tenths(expected_top)) "h" (tenths(self.slot))} {}
            }
            @if self.shows_counts && bar.count > 0 {
                text x=(middle) y=(tenths(top.min(expected_top) - COUNT_LIFT)) { (bar.shown) }
            }
            text x=(middle) y="137" { (bar.label) }
        }
    }
}

/// The area that a graph's curves run in.
pub(crate) fn graph_span() -> serde_json::Value {
    serde_json::json!({"left": GRAPH_LEFT, "width": GRAPH_WIDTH, "top": GRAPH_FLOOR - GRAPH_HEIGHT, "bottom": GRAPH_FLOOR})
}

pub(crate) fn graph(graph: &ChancesGraph) -> Markup {
    let turns = graph.win.chances.len().saturating_sub(1).max(1);
    let tick_step = TICK_TURNS * turns.div_ceil(TICK_TURNS * MAX_TICKS);
    html! {
        svg.chart viewBox="0 0 420 200" role="img" aria-label=(graph.win.name) {
            @for percent in GRID_PERCENTS {
                @let y = chance_y(f32::from(percent) / 100.0);
                path.grid d={"M" (GRAPH_LEFT) " " (y) "H" (GRAPH_LEFT + GRAPH_WIDTH)} {}
                text x="15" y=(y) dy="3" { (percent) "%" }
            }
            @for turn in (0..=turns).step_by(tick_step) {
                text x=(turn_x(turn, turns)) y="181" { (turn) }
            }
            text.caption x=(GRAPH_LEFT + GRAPH_WIDTH / 2.0) y="196" { (graph.axis) }
            // The chance of a win comes last, so that it is drawn over the others.
            (polyline(&graph.lose_mars, "marsed", turns))
            (polyline(&graph.win_mars, "mars", turns))
            (polyline(&graph.win, "win", turns))
            @for &turn in &graph.marks {
                @if let Some(&chance) = graph.win.chances.get(turn) {
                    circle cx=(turn_x(turn, turns)) cy=(chance_y(chance)) r="3.5" {}
                }
            }
        }
        p.legend {
            span.win { (plain(&graph.win.name)) } " "
            span.mars { (plain(&graph.win_mars.name)) } " "
            span.marsed { (plain(&graph.lose_mars.name)) } " "
        }
    }
}

fn polyline(curve: &Curve, class: &str, turns: usize) -> Markup {
    let mut points = String::new();
    for (turn, &chance) in curve.chances.iter().enumerate() {
        points += &format!("{},{} ", turn_x(turn, turns), chance_y(chance));
    }
    html! { polyline class=(class) points=(points) {} }
}

fn turn_x(turn: usize, turns: usize) -> String {
    tenths(GRAPH_LEFT + GRAPH_WIDTH * turn as f32 / turns as f32)
}

fn chance_y(chance: f32) -> String {
    tenths(GRAPH_FLOOR - GRAPH_HEIGHT * chance)
}

pub(super) fn lines(chart: &LineChart) -> Markup {
    /// So many labels fit along the axis, and the last needs half its width beside the curves.
    const MAX_LABELS: usize = 7;
    const RIGHT_MARGIN: f32 = 14.0;
    let values = chart
        .lines
        .iter()
        .flat_map(|line| line.values.iter().copied());
    let lowest = values.clone().min().unwrap_or(0).min(chart.level);
    let highest = values.max().unwrap_or(0).max(chart.level + 1);
    let y = |value: i64| chance_y((value - lowest) as f32 / (highest - lowest) as f32);
    let step = (GRAPH_WIDTH - RIGHT_MARGIN) / chart.labels.len().saturating_sub(1).max(1) as f32;
    let x = |index: usize| tenths(GRAPH_LEFT + step * index as f32);
    let points = |values: &[i64]| {
        let all = values
            .iter()
            .enumerate()
            .map(|(index, &value)| format!("{},{}", x(index), y(value)));
        all.collect::<Vec<_>>().join(" ")
    };
    let mut marked = vec![chart.level];
    for value in [lowest, highest, (chart.level + highest) / 2] {
        // Labels that are nearer than a tenth of the axis would overlap.
        let is_apart =
            |&other: &i64| other != value && 10 * other.abs_diff(value) >= highest.abs_diff(lowest);
        if marked.iter().all(is_apart) {
            marked.push(value);
        }
    }
    let names: Vec<_> = chart.lines.iter().map(|line| plain(&line.name)).collect();
    html! {
        svg.chart viewBox="0 0 420 188" role="img" aria-label=(names.join(", ")) {
            @for value in marked {
                path.grid d={"M" (GRAPH_LEFT) " " (y(value)) "H" (GRAPH_LEFT + GRAPH_WIDTH)} {}
                text x="15" y=(y(value)) dy="3" { (value) }
            }
            @for (index, label) in chart.labels.iter().enumerate().step_by(chart.labels.len().div_ceil(MAX_LABELS).max(1)) {
                text x=(x(index)) y="183" { (label) }
            }
            @for (index, line) in chart.lines.iter().enumerate() {
                polyline class={"line-" (index)} points=(points(&line.values)) {}
            }
        }
        p.legend {
            @for (index, name) in names.iter().enumerate() {
                span class={"line-" (index)} { (name) } " "
            }
        }
    }
}
