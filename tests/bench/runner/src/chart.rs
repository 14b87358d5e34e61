//! The results as an SVG bar chart: a row of bars for each scene, a column for each measure.

use crate::measure::{Figures, Results};
use crate::program::Engine;
use crate::scene::SCENES;

const WIDTH: usize = 860;
const HEADER: usize = 48;
const BAR_PITCH: usize = 17;
const SCENE_PITCH: usize = BAR_PITCH * Engine::ALL.len() + 18;
const ENGINES_END: usize = 160;
const LONGEST_BAR: f64 = 255.0;

const OURS: &str = "#e8590c";
const PEERS: &str = "#9aa5b1";
const INK: &str = "#1f2933";

struct Column {
    title: &'static str,
    left: usize,
    value: fn(Figures) -> u32,
    unit: &'static str,
}

const COLUMNS: [Column; 2] = [
    Column {
        title: "Instructions per 1/60 s",
        left: 170,
        value: |it| it.mean,
        unit: "k",
    },
    Column {
        title: "RAM",
        left: 520,
        value: |it| it.ram,
        unit: "kB",
    },
];

pub fn svg(results: &Results) -> String {
    let scenes: Vec<_> = SCENES.iter().filter(|scene| scene.has_peers).collect();
    let height = HEADER + scenes.len() * SCENE_PITCH + 20;
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{height}' \
         font-family='sans-serif' font-size='12' fill='{INK}' stroke='none'>\n\
         <rect width='{WIDTH}' height='{height}' fill='white'/>\n"
    );
    for column in &COLUMNS {
        svg += &text(
            column.left,
            28,
            "font-size='15' font-weight='bold'",
            column.title,
        );
    }
    for (index, scene) in scenes.iter().enumerate() {
        svg += &scene_row(results, scene.name, HEADER + index * SCENE_PITCH);
    }
    let note = "Shorter is better. Each scene has its own scale. Counted on QEMU's Cortex-M33: instructions, not cycles.";
    svg + &text(16, height - 12, "fill='#616e7c'", note) + "</svg>\n"
}

fn scene_row(results: &Results, scene: &str, top: usize) -> String {
    let mut svg = format!(
        "<path d='M16 {}H{}' stroke='#e4e7eb'/>\n",
        top - 10,
        WIDTH - 16
    );
    svg += &text(16, top + 11, "font-weight='bold'", scene);
    let figures = Engine::ALL.map(|engine| results.get(scene, engine));
    for (index, engine) in Engine::ALL.into_iter().enumerate() {
        let y = top + index * BAR_PITCH;
        let color = if engine == Engine::Tumblebox {
            OURS
        } else {
            PEERS
        };
        svg += &text(ENGINES_END, y + 11, "text-anchor='end'", engine.name());
        for column in &COLUMNS {
            let Some(value) = figures[index].map(column.value) else {
                let reason = results.failure(scene, engine).unwrap_or_default();
                svg += &text(
                    column.left,
                    y + 11,
                    "fill='#616e7c' font-style='italic'",
                    reason,
                );
                break;
            };
            let largest = figures
                .into_iter()
                .flatten()
                .map(column.value)
                .fold(1, u32::max);
            let length = (LONGEST_BAR * f64::from(value) / f64::from(largest)).ceil() as usize;
            svg += &format!(
                "<rect x='{}' y='{y}' width='{length}' height='13' fill='{color}'/>\n",
                column.left
            );
            let (thousands, decimals) = (f64::from(value) / 1000.0, usize::from(value < 10_000));
            svg += &text(
                column.left + length + 6,
                y + 11,
                "",
                &format!("{thousands:.decimals$} {}", column.unit),
            );
        }
    }
    svg
}

fn text(x: usize, y: usize, style: &str, words: &str) -> String {
    format!("<text x='{x}' y='{y}' {style}>{words}</text>\n")
}
