//! The results as text: Markdown tables that also read well in a terminal, and CSV.

use crate::measure::{Figures, Results};
use crate::scene::scaling::SIZES;

/// Aligns rows into a table. The first `labels` columns go to the left, and the rest to the right.
/// With no rows there is no table.
pub fn markdown<const N: usize>(header: [&str; N], labels: usize, rows: &[[String; N]]) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let header = header.map(String::from);
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter()
            .chain([&header])
            .map(|row| row[column].chars().count())
            .fold(3, usize::max)
    });
    let rule = std::array::from_fn(|column| {
        "-".repeat(widths[column] - 1) + if column < labels { "-" } else { ":" }
    });
    let line = |row: &[String; N]| {
        let cells = row
            .iter()
            .zip(widths)
            .enumerate()
            .map(|(column, (cell, width))| match column < labels {
                true => format!("| {cell:<width$} "),
                false => format!("| {cell:>width$} "),
            });
        cells.collect::<String>() + "|\n"
    };
    [&header, &rule].into_iter().chain(rows).map(line).collect()
}

pub(crate) fn thousands(count: u32) -> String {
    format!("{:.1}", f64::from(count) / 1000.0)
}

pub fn millimetres(metres: f64) -> String {
    format!("{:.1}", metres * 1000.0)
}

/// Instructions and bytes, in the order of the columns.
fn counts(
    Figures {
        run, ram, flash, ..
    }: &Figures,
) -> [u32; 5] {
    [run.mean, run.worst, *ram, run.stack, *flash]
}

/// Overlaps and the joint gap in metres, in the order of the columns.
fn lengths(Figures { run, .. }: &Figures) -> [Option<f64>; 3] {
    [
        Some(run.overlap_deepest),
        Some(run.overlap_final),
        run.joint_gap,
    ]
}

/// A line for each engine and scene. An engine with no result for a scene gets `blank` cells.
fn engine_rows(
    results: &Results,
    count: fn(u32) -> String,
    length: fn(f64) -> String,
    blank: &str,
) -> Vec<[String; 10]> {
    let rows = results.rows.iter().map(|row| {
        let mut cells: [String; 10] = std::array::from_fn(|_| blank.into());
        cells[..2].clone_from_slice(&[row.scene.name.into(), row.engine.name().into()]);
        if let Ok(figures) = &row.outcome {
            cells[2..7].clone_from_slice(&counts(figures).map(count));
            cells[7..]
                .clone_from_slice(&lengths(figures).map(|it| it.map(length).unwrap_or_default()));
        }
        cells
    });
    rows.collect()
}

/// For each row that has no figures, the reason.
pub fn failures(results: &Results) -> impl Iterator<Item = String> {
    results.rows.iter().filter_map(|row| {
        let reason = row.outcome.as_ref().err()?;
        Some(format!(
            "{} on {}: {reason}",
            row.engine.name(),
            row.scene.name
        ))
    })
}

pub fn engines(results: &Results) -> String {
    let header = [
        "scene",
        "engine",
        "mean, k",
        "worst, k",
        "RAM, kB",
        "stack, kB",
        "flash, kB",
        "deepest, mm",
        "final, mm",
        "gap, mm",
    ];
    let table = markdown(
        header,
        2,
        &engine_rows(results, thousands, millimetres, "-"),
    );
    let notes: String = failures(results)
        .map(|note| format!("- {note}.\n"))
        .collect();
    if notes.is_empty() {
        table
    } else {
        format!("{table}\n{notes}")
    }
}

pub fn csv(results: &Results) -> String {
    let header =
        "scene,engine,mean,worst,ram,stack,flash,overlap_deepest,overlap_final,joint_gap\n";
    let rows = engine_rows(
        results,
        |count| count.to_string(),
        |metres| format!("{metres:.6}"),
        "",
    );
    rows.iter()
        .fold(header.into(), |text, cells| text + &cells.join(",") + "\n")
}

pub fn scaling(results: &Results) -> String {
    let rows = results.scaling.iter().map(|growth| {
        let [small, large] = match growth.costs {
            Ok(costs) => costs.map(|cost| format!("{cost:.0}")),
            Err(_) => ["-", "-"].map(String::from),
        };
        [
            growth.case.name.into(),
            growth.case.unit.name().into(),
            small,
            large,
        ]
    });
    let [few, many] = SIZES.map(|size| format!("N = {size}"));
    markdown(
        ["case", "instructions per", &few, &many],
        2,
        &rows.collect::<Vec<_>>(),
    )
}
