//! The results as text: Markdown tables that also read well in a terminal, and CSV.

use crate::measure::Results;

/// Aligns rows into a table. The first `labels` columns go to the left, and the rest to the right.
pub fn markdown<const N: usize>(header: [&str; N], labels: usize, rows: &[[String; N]]) -> String {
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

pub fn engines(results: &Results) -> String {
    let mut notes = String::new();
    let mut rows = Vec::new();
    for row in &results.rows {
        let mut cells: [String; 10] = std::array::from_fn(|_| "-".into());
        cells[..2].clone_from_slice(&[row.scene.into(), row.engine.name().into()]);
        match &row.outcome {
            Ok(it) => {
                cells[2..7].clone_from_slice(
                    &[it.mean, it.worst, it.ram, it.stack, it.flash].map(thousands),
                );
                cells[7..9]
                    .clone_from_slice(&[it.overlap_deepest, it.overlap_final].map(millimetres));
                cells[9] = it.joint_gap.map(millimetres).unwrap_or_default();
            }
            Err(reason) => notes += &format!("- {} on {}: {reason}.\n", cells[1], cells[0]),
        }
        rows.push(cells);
    }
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
    let table = markdown(header, 2, &rows);
    if notes.is_empty() {
        table
    } else {
        format!("{table}\n{notes}")
    }
}

/// An engine with no result for a scene gets empty fields.
pub fn csv(results: &Results) -> String {
    let mut text = String::from(
        "scene,engine,mean,worst,ram,stack,flash,overlap_deepest,overlap_final,joint_gap\n",
    );
    for row in &results.rows {
        text += &format!("{},{},", row.scene, row.engine.name());
        text += &row.outcome.as_ref().map_or(",,,,,,,\n".into(), |it| {
            let counts =
                [it.mean, it.worst, it.ram, it.stack, it.flash].map(|count| count.to_string());
            format!(
                "{},{:.6},{:.6},{}\n",
                counts.join(","),
                it.overlap_deepest,
                it.overlap_final,
                it.joint_gap
                    .map(|gap| format!("{gap:.6}"))
                    .unwrap_or_default()
            )
        });
    }
    text
}
