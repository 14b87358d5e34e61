//! Reads the simulator's CSV.

use std::ops::Index;

/// One row, whose values are looked up by column name.
#[derive(Clone, Debug, PartialEq)]
pub struct Row(pub Vec<(String, f32)>);

impl Row {
    pub fn parse(header: &str, line: &str) -> Self {
        assert_eq!(header.split(',').count(), line.split(',').count(), "{line}");
        let values = line.split(',').map(|value| value.parse().unwrap());
        Self(header.split(',').map(String::from).zip(values).collect())
    }
}

impl Index<&str> for Row {
    type Output = f32;

    fn index(&self, column: &str) -> &f32 {
        let found = self.0.iter().find(|(name, _)| name == column);
        &found.unwrap_or_else(|| panic!("no {column} in {self:?}")).1
    }
}

pub fn rows(csv: &str) -> Vec<Row> {
    let mut lines = csv.lines();
    let header = lines.next().expect("a header");
    lines.map(|line| Row::parse(header, line)).collect()
}

pub fn last_row(csv: &str) -> Row {
    rows(csv).pop().expect("a row")
}
