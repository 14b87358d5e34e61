//! A number that may depend on the settings.

use tumblebox::Vec2;

/// The most terms in one number.
pub const MAX_TERMS: usize = 63;

/// A formula in postfix order: `2 * length` is `Constant(2.0), Variable(0), Multiply`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number<'a>(pub &'a [Term]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    Constant(f32),
    /// The setting with this index.
    Variable(u8),
    Negate,
    Sine,
    Cosine,
    Tangent,
    Root,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

impl Number<'_> {
    pub const ZERO: Self = Self(&[Term::Constant(0.0)]);

    /// Its value, given that of each setting.
    pub fn get(self, settings: &[f32]) -> f32 {
        // Each operand after the first takes an operator too.
        let mut stack = heapless::Vec::<f32, { MAX_TERMS / 2 + 1 }>::new();
        for term in self.0 {
            let mut pop = || stack.pop().unwrap_or(f32::NAN);
            let mut binary = |operate: fn(f32, f32) -> f32| {
                let right = pop();
                operate(pop(), right)
            };
            let value = match *term {
                Term::Constant(value) => value,
                Term::Variable(index) => settings[usize::from(index)],
                Term::Add => binary(|a, b| a + b),
                Term::Subtract => binary(|a, b| a - b),
                Term::Multiply => binary(|a, b| a * b),
                Term::Divide => binary(|a, b| a / b),
                Term::Power => binary(libm::powf),
                Term::Negate => 0.0 - pop(),
                Term::Sine => libm::sinf(pop()),
                Term::Cosine => libm::cosf(pop()),
                Term::Tangent => libm::tanf(pop()),
                Term::Root => libm::sqrtf(pop()),
            };
            stack.push(value).ok();
        }
        stack.pop().unwrap_or(f32::NAN)
    }
}

/// Two numbers: a point, a vector, a size or a range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair<'a>(pub Number<'a>, pub Number<'a>);

impl Pair<'_> {
    pub const ZERO: Self = Self(Number::ZERO, Number::ZERO);

    pub fn get(self, settings: &[f32]) -> Vec2 {
        Vec2::new(self.0.get(settings), self.1.get(settings))
    }
}
