//! The one scene that runs every experiment file.

mod catalog;
mod diagram;
mod framing;
mod impact;
mod meters;
mod trails;
mod view;

pub use catalog::{HELP, OWN, SHIPPED};
use framing::Framing;
use impact::Impact;
use meters::Meters;
use trails::Trails;
use tumblebox::draw::Camera;
use tumblebox::{BodyId, BodyRef, Error, Vec2};
use tumblebox_experiment::plan::{self, BodyKind, Experiment as Plan};

use crate::hash::StateHash;
use crate::input::Controls;
use crate::paint::Canvas;
use crate::scene::grip::{self, Grip};
use crate::scene::{
    Cause, Force, Lab, Legends, Row, Scene, for_each_force, report_body, report_world,
};
use crate::{Key, Keys, TICK};

/// The hardest that the pointer accelerates a body, in m/s².
const HAND_STRENGTH: f32 = 200.0;

pub struct Experiment {
    plan: &'static Plan<'static>,
    framing: Framing,
    meters: Meters,
    trails: Trails,
    pub impact: Option<Impact>,
    /// The body that the pointer came down on, and where in its frame. It is not held until the
    /// pointer moves, so that picking a body does not disturb a measurement.
    pressed: Option<(BodyId, Vec2)>,
    hand: Grip,
    /// Whether the plots are put away.
    zoomed: bool,
}

impl Experiment {
    /// Each body of the world, with its part of the plan.
    fn bodies<'w>(
        &self,
        lab: &'w Lab,
    ) -> impl Iterator<Item = (&'static plan::Body<'static>, BodyRef<'w>)> {
        self.plan.bodies.iter().zip(lab.world.bodies())
    }

    /// The picked body. Picks count the dynamic bodies, and the one after the last is none.
    fn picked<'w>(&self, lab: &'w Lab) -> Option<(&'static plan::Body<'static>, BodyRef<'w>)> {
        (self.bodies(lab).filter(|(_, body)| body.is_dynamic())).nth(lab.pick)
    }

    /// Calls `visit` with each force on the picked body. Contacts and joints have none until the
    /// first tick, and half a diagram would mislead.
    pub fn picked_forces(&self, lab: &Lab, mut visit: impl FnMut(Force)) {
        let Some((part, body)) = self.picked(lab).filter(|_| lab.ticks > 0) else {
            return;
        };
        for_each_force(&lab.world, &body, &mut visit);
        if let Some(force) = part.force {
            let vector = force.get(&lab.settings.numbers());
            visit(Force::new(Cause::Applied, body.center_of_mass(), vector));
        }
    }

    pub fn camera(&self, lab: &Lab) -> Camera {
        view::layout(self, lab).1
    }

    fn turn_gravity(&self, lab: &mut Lab) -> Result<(), Error> {
        let g = self.plan.gravity.get(&lab.settings.numbers());
        lab.world.set_gravity(lab.plumb.gravity(g))
    }

    fn drag(&mut self, controls: &Controls, lab: &mut Lab) -> Result<(), Error> {
        let Some(target) = grip::pointer(controls, &self.camera(lab)) else {
            self.pressed = None;
            self.hand.release(&mut lab.world);
            return Ok(());
        };
        if let Some((id, local)) = self.pressed.take_if(|_| controls.has_moved()) {
            let body = lab.world.body(id)?;
            let (point, strength) = (body.pose().to_world(local), HAND_STRENGTH * body.mass());
            self.hand.take(lab, id, point, strength);
        }
        self.hand.pull_to(&mut lab.world, target)
    }

    fn apply_forces(&self, lab: &mut Lab) -> Result<(), Error> {
        let settings = lab.settings.numbers();
        for (index, part) in self.plan.bodies.iter().enumerate() {
            if part.force.is_some() || part.torque.is_some() {
                let id = body_at(lab, index)?.id();
                let mut body = lab.world.body_mut(id)?;
                body.apply_force(part.force.unwrap_or(plan::Pair::ZERO).get(&settings))?;
                body.apply_torque(part.torque.map_or(0.0, |torque| torque.get(&settings)))?;
            }
        }
        Ok(())
    }

    fn step(&mut self, lab: &mut Lab) -> Result<(), Error> {
        let is_held = self.hand.body(&lab.world).is_some();
        self.impact.take_if(|_| is_held);
        match self.plan.impact {
            Some(index) if self.impact.is_none() && !is_held => {
                self.impact = impact::step_and_watch(lab, index)?;
            }
            _ => _ = lab.world.step(TICK)?,
        }
        // A view that grew under the pointer would pull the body ever farther.
        if !is_held {
            self.framing.follow(self.plan, &lab.world);
        }
        Ok(())
    }

    /// The plots stop while nothing that moves is in sight, and keep showing what happened.
    fn record(&mut self, lab: &mut Lab) {
        self.meters.read(self.plan, &lab.world);
        self.trails.record(self.plan, &lab.world);
        let view = self.camera(lab).view();
        let is_seen = (lab.world.shapes())
            .any(|shape| shape.body().kind() != BodyKind::Fixed && shape.bounds().overlaps(view));
        if is_seen || lab.history.latest().is_none() {
            lab.history.record(lab.ticks, self.meters.readings);
        }
    }
}

fn body_at<'w>(lab: &'w Lab, index: usize) -> Result<BodyRef<'w>, Error> {
    lab.world.bodies().nth(index).ok_or(Error::StaleHandle)
}

impl Scene for Experiment {
    fn start(lab: &mut Lab) -> Result<Self, Error> {
        let Some(plan) = lab.settings.scene().experiment else {
            unreachable!("every other `SceneInfo` has a scene of its own");
        };
        let settings = lab.settings.numbers();
        (plan.build(&mut lab.world, &settings)).map_err(|failure| failure.error)?;
        let framing = Framing::new(plan, &lab.world, &settings);
        let mut scene = Self {
            plan,
            trails: Trails::new(framing.home()),
            framing,
            meters: Meters::new(plan, &lab.world),
            impact: None,
            pressed: None,
            hand: Grip::default(),
            zoomed: false,
        };
        lab.history.restart(plan.plot_seconds);
        scene.record(lab);
        Ok(scene)
    }

    fn inspect(&mut self, controls: &Controls, lab: &mut Lab) {
        let movable = || lab.world.bodies().filter(|body| body.is_dynamic());
        let steps = controls.steps(Keys::LEFT, Keys::RIGHT) + i32::from(controls.pressed(Key::B));
        let mut pick = (lab.pick as i32 + steps).rem_euclid(movable().count() as i32 + 1) as usize;
        if let Some((id, point)) = grip::clicked(controls, &self.camera(lab), lab)
            && let Some((index, body)) = movable().enumerate().find(|(_, body)| body.id() == id)
        {
            pick = index;
            self.pressed = Some((id, body.pose().to_local(point)));
        }
        lab.pick = pick;
    }

    fn tick(&mut self, controls: &Controls, lab: &mut Lab) -> Result<(), Error> {
        if controls.pressed(Keys::ACTION) {
            let zoomed = self.zoomed;
            lab.begin_run();
            *self = Self::start(lab)?;
            self.zoomed = zoomed;
            return Ok(());
        }
        self.zoomed ^= controls.pressed(Key::Y);
        self.inspect(controls, lab);
        self.drag(controls, lab)?;
        if self.plan.follows_tilt {
            self.turn_gravity(lab)?;
        }
        self.apply_forces(lab)?;
        self.step(lab)?;
        self.record(lab);
        Ok(())
    }

    fn legends(&self, _: &Lab) -> Legends {
        let y = match self.zoomed {
            _ if self.plan.curves.is_empty() => "",
            true => "Plots",
            false => "Zoom",
        };
        Legends {
            b: self.legend_while_paused(),
            x: "Again",
            y,
        }
    }

    fn legend_while_paused(&self) -> &'static str {
        "Pick"
    }

    fn draw(&self, canvas: &mut Canvas, lab: &Lab) {
        view::draw(self, canvas, lab);
    }

    fn report(&self, lab: &Lab, row: &mut Row) {
        report_world(&lab.world, 0.0, row);
        row("spring", lab.world.energy().spring);
        for (part, body) in self.bodies(lab) {
            report_body(&body, part.columns, row);
        }
    }

    fn hash(&self, _: &mut StateHash) {}
}
