//! Formulas, such as `"speed * cos(angle)"`.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::f32::consts::PI;

use super::error::{instead, quoted};
use crate::plan::{MAX_TERMS, Term};
use crate::quantity::{self, MINUSES};

const FUNCTIONS: [(&str, Term); 4] = [
    ("sin", Term::Sine),
    ("cos", Term::Cosine),
    ("tan", Term::Tangent),
    ("sqrt", Term::Root),
];
/// The most brackets and signs that may be open at once.
const MAX_DEPTH: usize = 16;

/// The terms of a formula in lower case, whose variables are the `settings`.
pub fn parse(text: &str, settings: &[&str]) -> Result<Vec<Term>, String> {
    let mut parser = Parser {
        rest: text,
        settings,
        terms: Vec::new(),
        depth: 0,
    };
    parser.sum()?;
    match parser.rest.trim() {
        "" if parser.terms.len() <= MAX_TERMS => Ok(parser.terms),
        "" => Err(format!("a formula may have at most {MAX_TERMS} parts")),
        rest => Err(format!("expected + - * / or ^ before {}", quoted(rest))),
    }
}

struct Parser<'t> {
    rest: &'t str,
    settings: &'t [&'t str],
    terms: Vec<Term>,
    depth: usize,
}

type Parsed = Result<(), String>;

impl<'t> Parser<'t> {
    fn sum(&mut self) -> Parsed {
        let operators = [(&['+'][..], Term::Add), (&MINUSES, Term::Subtract)];
        self.series(operators, Self::product)
    }

    fn product(&mut self) -> Parsed {
        let operators = [
            (&['*', '×', '·'][..], Term::Multiply),
            (&['/'], Term::Divide),
        ];
        self.series(operators, Self::signed)
    }

    /// Operands with operators between them, taken from the left.
    fn series(
        &mut self,
        operators: [(&[char], Term); 2],
        operand: fn(&mut Self) -> Parsed,
    ) -> Parsed {
        operand(self)?;
        while let Some((_, term)) = operators.into_iter().find(|(signs, _)| self.take(signs)) {
            operand(self)?;
            self.terms.push(term);
        }
        Ok(())
    }

    fn signed(&mut self) -> Parsed {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err("the formula is nested too deeply".into());
        }
        if self.take(&MINUSES) {
            self.signed()?;
            self.terms.push(Term::Negate);
        } else {
            self.take(&['+']);
            self.power()?;
        }
        self.depth -= 1;
        Ok(())
    }

    fn power(&mut self) -> Parsed {
        self.operand()?;
        if self.take(&['²']) {
            self.terms.extend([Term::Constant(2.0), Term::Power]);
        } else if self.take(&['^']) {
            self.signed()?;
            self.terms.push(Term::Power);
        }
        Ok(())
    }

    fn operand(&mut self) -> Parsed {
        self.rest = self.rest.trim_start();
        match self.rest.chars().next() {
            Some('(') => self.bracket(),
            Some('0'..='9' | '.') => self.constant(),
            Some(letter) if letter.is_alphabetic() => self.name(),
            _ => Err("expected a number, a setting or a formula".into()),
        }
    }

    fn bracket(&mut self) -> Parsed {
        if !self.take(&['(']) {
            return Err("a function needs brackets, as in sin(angle)".into());
        }
        self.sum()?;
        let is_closed = self.take(&[')']);
        is_closed.then_some(()).ok_or("a `)` is missing".into())
    }

    /// A number, with a unit of one word if it has any.
    fn constant(&mut self) -> Parsed {
        let start = self.rest;
        self.take_while(|c| c.is_ascii_digit() || c == '.' || c == ',');
        if let Some(signed) = self.rest.strip_prefix('e') {
            let exponent = signed.strip_prefix(['+', '-']).unwrap_or(signed);
            if exponent.starts_with(|c: char| c.is_ascii_digit()) {
                self.rest = exponent.trim_start_matches(|c: char| c.is_ascii_digit());
            }
        }
        self.rest = self.rest.trim_start();
        let unit = self.take_while(|c| is_in_name(c) || c == '°' || c == '%');
        let text = start[..start.len() - self.rest.len()].trim();
        match quantity::read(text) {
            _ if self.settings.contains(&unit) => {
                return Err(format!("put a * before the setting `{unit}`"));
            }
            Ok(quantity) => self.terms.push(Term::Constant(quantity.value)),
            Err(misread) => return Err(super::numbers::explain(misread, text)),
        }
        Ok(())
    }

    fn name(&mut self) -> Parsed {
        let name = self.take_while(is_in_name);
        let function = FUNCTIONS.iter().find(|&&(function, _)| function == name);
        let term = match (
            self.settings.iter().position(|&other| other == name),
            function,
        ) {
            (Some(index), _) => Term::Variable(index as u8),
            (None, Some(&(_, term))) => self.bracket().map(|()| term)?,
            _ if name == "pi" || name == "π" => Term::Constant(PI),
            _ if self.take(&['(']) => {
                let advice = instead(name, FUNCTIONS.map(|(name, _)| name));
                return Err(format!("{} is not a function; {advice}", quoted(name)));
            }
            _ => {
                let advice = instead(name, self.settings.iter().copied());
                return Err(format!("{} is not a setting; {advice}", quoted(name)));
            }
        };
        self.terms.push(term);
        Ok(())
    }

    /// Takes the next character if it is one of `signs`.
    fn take(&mut self, signs: &[char]) -> bool {
        let after = self.rest.trim_start().strip_prefix(signs);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'t str {
        let end = self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len());
        let taken;
        (taken, self.rest) = self.rest.split_at(end);
        taken
    }
}

/// Whether a setting's name may hold this character.
pub fn is_in_name(character: char) -> bool {
    character.is_alphabetic() || character.is_ascii_digit() || character == '_'
}
