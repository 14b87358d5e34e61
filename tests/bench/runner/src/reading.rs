//! A line of the targets' table: a figure, and the limit that it should keep.

#[derive(Clone, Copy)]
pub enum Limit {
    AtMost(f64),
    AtLeast(f64),
    Below(f64),
}

#[derive(Clone)]
pub struct Reading {
    name: String,
    /// The figure, or why there is none.
    value: Result<f64, String>,
    decimals: usize,
    unit: String,
    limit: Option<Limit>,
}

impl Reading {
    pub fn new(name: impl Into<String>, value: f64, decimals: usize, unit: &str) -> Self {
        Self {
            name: name.into(),
            value: Ok(value),
            decimals,
            unit: unit.into(),
            limit: None,
        }
    }

    pub fn thousands(name: impl Into<String>, count: u32) -> Self {
        Self::new(name, f64::from(count) / 1000.0, 1, "k")
    }

    pub fn bytes(name: impl Into<String>, count: u32) -> Self {
        Self::new(name, count.into(), 0, "B")
    }

    pub fn millimetres(name: impl Into<String>, metres: f64) -> Self {
        Self::new(name, metres * 1000.0, 1, "mm")
    }

    pub fn ratio(name: impl Into<String>, value: impl Into<f64>, to: impl Into<f64>) -> Self {
        Self::new(name, value.into() / to.into(), 2, "×")
    }

    /// Something that should have run. It counts as a miss.
    pub fn failure(name: impl Into<String>, reason: &str) -> Self {
        Self {
            value: Err(reason.into()),
            ..Self::new(name, 0.0, 0, "")
        }
    }

    /// The limit is in the reading's unit.
    pub fn limited(self, limit: Option<Limit>) -> Self {
        Self { limit, ..self }
    }

    pub fn at_most(self, most: f64) -> Self {
        self.limited(Some(Limit::AtMost(most)))
    }

    pub fn at_least(self, least: f64) -> Self {
        self.limited(Some(Limit::AtLeast(least)))
    }

    pub fn below(self, bound: f64) -> Self {
        self.limited(Some(Limit::Below(bound)))
    }

    /// Whether it keeps its limit, if it has one.
    pub fn is_met(&self) -> Option<bool> {
        let Ok(value) = self.value else {
            return Some(false);
        };
        self.limit.map(|limit| match limit {
            Limit::AtMost(most) => value <= most,
            Limit::AtLeast(least) => value >= least,
            Limit::Below(bound) => value < bound,
        })
    }

    /// Its name, figure, target and result.
    pub fn cells(&self) -> [String; 4] {
        let (measured, target) = match &self.value {
            Ok(value) => (
                format!("{value:.*} {}", self.decimals, self.unit),
                self.target(),
            ),
            Err(reason) => (reason.clone(), "runs".into()),
        };
        let result = self
            .is_met()
            .map_or("", |met| if met { "met" } else { "MISSED" });
        [self.name.clone(), measured, target, result.into()]
    }

    fn target(&self) -> String {
        let (relation, bound) = match self.limit {
            Some(Limit::AtMost(most)) => ("at most", most),
            Some(Limit::AtLeast(least)) => ("at least", least),
            Some(Limit::Below(bound)) => ("below", bound),
            None => return String::new(),
        };
        format!("{relation} {} {}", (bound * 10.0).round() / 10.0, self.unit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_is_judged_unrounded() {
        let mean = |count| Reading::thousands("mean", count);
        assert_eq!(mean(12_000).at_most(12.0).is_met(), Some(true));
        assert_eq!(mean(12_001).at_most(12.0).is_met(), Some(false));
        assert_eq!(mean(12_000).below(12.0).is_met(), Some(false));
        assert_eq!(mean(11_999).at_least(12.0).is_met(), Some(false));
        assert_eq!(mean(12_001).is_met(), None);
    }

    #[test]
    fn what_has_no_figure_is_missed() {
        assert_eq!(
            Reading::failure("tilt", "lost a body").is_met(),
            Some(false)
        );
        assert_eq!(
            Reading::ratio("ray", 0, 0).at_most(1.5).is_met(),
            Some(false)
        );
    }
}
