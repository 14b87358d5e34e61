//! The results as an SVG bar chart: a row of bars for each scene, a column for each measure.

use crate::measure::{Figures, Results, Row};
use crate::program::Engine;
use crate::scene::SCENES;

// In pixels. The width is about that of a page on GitHub, so the text is shown at its true size.
const WIDTH: usize = 900;
const MARGIN: usize = 16;
const HEADING: usize = 44;
const BAR_PITCH: usize = 16;
const SCENE_GAP: usize = 14;
const ENGINES_END: usize = 172;
const COLUMN_PITCH: usize = 178;
const LONGEST_BAR: f64 = 105.0;
/// From the top of a bar to the baseline of its text.
const BASELINE: usize = 10;

const OURS: &str = "#e8590c";
const PEERS: &str = "#9aa5b1";
const INK: &str = "#1f2933";
const FAINT: &str = "fill='#616e7c'";
const TITLE: &str = "font-size='14' font-weight='bold'";

struct Column {
    title: &'static str,
    value: fn(&Figures) -> f64,
    unit: &'static str,
}

const COLUMNS: [Column; 4] = [
    Column {
        title: "Mean tick",
        value: |it| f64::from(it.run.mean) / 1000.0,
        unit: "k",
    },
    Column {
        title: "Worst tick",
        value: |it| f64::from(it.run.worst) / 1000.0,
        unit: "k",
    },
    Column {
        title: "Deepest overlap",
        value: |it| it.run.overlap_deepest * 1000.0,
        unit: "mm",
    },
    Column {
        title: "RAM",
        value: |it| f64::from(it.ram) / 1000.0,
        unit: "kB",
    },
];

pub fn svg(results: &Results) -> String {
    let mut chart = Chart::default();
    for (title, is_busy) in [("Busy scenes", true), ("Coming to rest", false)] {
        chart.heading(title);
        for scene in SCENES
            .iter()
            .filter(|scene| scene.has_peers && scene.is_busy == is_busy)
        {
            let rows = Engine::ALL
                .into_iter()
                .filter_map(|engine| results.row(scene.name, engine));
            chart.scene(scene.name, &rows.collect::<Vec<_>>());
        }
    }
    chart.text(
        MARGIN,
        FAINT,
        "Shorter is better. Each group of bars has its own scale. \
        Ticks are 1/60 s, counted on QEMU's Cortex-M33 in instructions, not cycles.",
    );
    let height = chart.top + BASELINE + MARGIN;
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{height}' \
         font-family='sans-serif' font-size='12' fill='{INK}' stroke='none'>\n\
         <rect width='{WIDTH}' height='{height}' fill='white'/>\n{}</svg>\n",
        chart.elements
    )
}

/// A drawing that grows downwards.
#[derive(Default)]
struct Chart {
    elements: String,
    /// Where the next line goes.
    top: usize,
}

impl Chart {
    fn heading(&mut self, title: &str) {
        self.top += MARGIN;
        self.text(MARGIN, TITLE, title);
        for (index, column) in COLUMNS.iter().enumerate() {
            self.text(column_left(index), TITLE, column.title);
        }
        self.top += HEADING - MARGIN;
    }

    fn scene(&mut self, name: &str, rows: &[&Row]) {
        let (rule, right) = (self.top - SCENE_GAP / 2 - 2, WIDTH - MARGIN);
        self.elements += &format!("<path d='M{MARGIN} {rule}H{right}' stroke='#e4e7eb'/>\n");
        self.text(MARGIN, "font-weight='bold'", name);
        let scales = COLUMNS.map(|column| {
            let figures = rows.iter().filter_map(|row| row.outcome.as_ref().ok());
            LONGEST_BAR / figures.map(column.value).fold(f64::EPSILON, f64::max)
        });
        for row in rows {
            self.text(ENGINES_END, "text-anchor='end'", row.engine.name());
            match &row.outcome {
                Ok(figures) => self.bars(row.engine, figures, scales),
                Err(reason) => self.text(
                    column_left(0),
                    &format!("{FAINT} font-style='italic'"),
                    reason,
                ),
            }
            self.top += BAR_PITCH;
        }
        self.top += SCENE_GAP;
    }

    /// `scales` are in pixels per unit of each column.
    fn bars(&mut self, engine: Engine, figures: &Figures, scales: [f64; COLUMNS.len()]) {
        let color = if engine == Engine::Tumblebox {
            OURS
        } else {
            PEERS
        };
        for (index, column) in COLUMNS.iter().enumerate() {
            let (x, y, value) = (column_left(index), self.top, (column.value)(figures));
            let length = (value * scales[index]).ceil() as usize;
            self.elements +=
                &format!("<rect x='{x}' y='{y}' width='{length}' height='12' fill='{color}'/>\n");
            let decimals = usize::from(value < 10.0);
            self.text(
                x + length + 5,
                "",
                &format!("{value:.decimals$} {}", column.unit),
            );
        }
    }

    fn text(&mut self, x: usize, style: &str, words: &str) {
        let y = self.top + BASELINE;
        self.elements += &format!("<text x='{x}' y='{y}' {style}>{words}</text>\n");
    }
}

fn column_left(index: usize) -> usize {
    ENGINES_END + 10 + index * COLUMN_PITCH
}
