//! Puts fresh results into the manual's page on performance.

use std::fs;

use crate::measure::Results;
use crate::targets::Verdict;
use crate::{Result, chart, program, table};

/// Rewrites the chart, and the tables between the page's markers. Its prose stays.
pub fn update(results: &Results) -> Result<()> {
    let docs = program::root().join("../../docs");
    let path = docs.join("performance.md");
    let mut page = fs::read_to_string(&path)?;
    replace_section(&mut page, "engines", &table::engines(results))?;
    replace_section(&mut page, "scaling", &table::scaling(results))?;
    replace_section(&mut page, "targets", &Verdict::of(results).table())?;
    fs::write(docs.join("images/performance.svg"), chart::svg(results))?;
    Ok(fs::write(path, page)?)
}

fn replace_section(page: &mut String, name: &str, content: &str) -> Result<()> {
    let (opening, closing) = (
        format!("<!-- {name} -->\n"),
        format!("<!-- end of {name} -->"),
    );
    let (start, end) = page
        .find(&opening)
        .zip(page.find(&closing))
        .ok_or_else(|| format!("the page has no markers for its {name}"))?;
    page.replace_range(start + opening.len()..end, &format!("\n{content}\n"));
    Ok(())
}
