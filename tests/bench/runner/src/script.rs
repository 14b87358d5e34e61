//! A scene as a list of commands, which every engine plays alike.

use std::ops::RangeInclusive;

use bench_common::command::{Body, Command, FRAME_BYTES, Hinge, Input, Setup, Shape, TICK};
use serde::Serialize;

use crate::Result;

#[derive(Clone)]
pub struct Script {
    pub setup: Setup,
    /// The range of x and of y outside which a body has passed through a wall, in metres.
    pub bounds: [RangeInclusive<f32>; 2],
    commands: Vec<Command>,
    /// The index of the first command that is counted.
    counted_from: usize,
    body_count: usize,
}

/// How many ticks last that long.
pub fn ticks_in(seconds: f32) -> usize {
    (seconds / TICK).round() as usize
}

impl Script {
    pub fn new(setup: Setup) -> Self {
        Self {
            setup,
            bounds: [f32::MIN..=f32::MAX, f32::MIN..=f32::MAX],
            commands: Vec::new(),
            counted_from: 0,
            body_count: 0,
        }
    }

    pub fn push(&mut self, command: Command) {
        self.body_count += usize::from(matches!(command, Command::AddBody(..)));
        self.commands.push(command);
    }

    /// Returns the number by which later commands name the body.
    pub fn add(&mut self, body: Body, shape: Shape) -> usize {
        self.push(Command::AddBody(body, shape));
        self.body_count - 1
    }

    /// Adds a body with its first shape, and then the others one by one.
    pub fn add_compound(&mut self, body: Body, shapes: impl IntoIterator<Item = Shape>) {
        let mut shapes = shapes.into_iter();
        let body = self.add(body, shapes.next().expect("a body has a shape"));
        shapes.for_each(|shape| self.push(Command::AddShape(body, shape)));
    }

    /// Adds ticks. `input` gives the call before each, from the tick's number within these seconds.
    pub fn run(&mut self, seconds: f32, input: impl Fn(usize) -> Option<Input>) {
        (0..ticks_in(seconds)).for_each(|tick| self.push(Command::Tick(input(tick))));
    }

    /// All commands so far only prepare the scene, and all later ones are counted.
    pub fn start_counting(&mut self) {
        self.counted_from = self.commands.len();
    }

    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    pub fn counted(&self) -> &[Command] {
        &self.commands[self.counted_from..]
    }

    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.commands.iter().filter_map(|command| match command {
            Command::AddBody(body, _) => Some(body),
            _ => None,
        })
    }

    /// Each with the number of its body.
    pub fn shapes(&self) -> impl Iterator<Item = (usize, &Shape)> {
        let mut bodies = 0..;
        self.commands
            .iter()
            .filter_map(move |command| match command {
                Command::AddBody(_, shape) => Some((bodies.next()?, shape)),
                Command::AddShape(body, shape) => Some((*body, shape)),
                _ => None,
            })
    }

    pub fn hinges(&self) -> impl Iterator<Item = &Hinge> {
        self.commands.iter().filter_map(|command| match command {
            Command::AddHinge(hinge) => Some(hinge),
            _ => None,
        })
    }

    /// The file that the guest reads.
    pub(crate) fn encode(&self) -> Result<Vec<u8>> {
        let mut file = frame(&self.setup)?.to_vec();
        for list in [&self.commands[..self.counted_from], self.counted()] {
            for command in list.iter().map(Some).chain([None]) {
                file.extend(frame(&command)?);
            }
        }
        Ok(file)
    }
}

fn frame(item: &impl Serialize) -> Result<[u8; FRAME_BYTES]> {
    let mut frame = [0; FRAME_BYTES];
    postcard::to_slice(item, &mut frame).map_err(|error| error.to_string())?;
    Ok(frame)
}
