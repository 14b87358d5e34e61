//! Stepping, with its events and its hook.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use tumblebox::limits::{MAX_FRICTION, MAX_RESTITUTION};
use tumblebox::{Approach, Event, EventKind, StepReport};

use crate::error::tbResult;
use crate::pointers::{given, offer};
use crate::values::{number_of, tbBodyId, tbCell, tbReserved, tbShapeId, tbVec2};
use crate::world::{tbWorld, with_world};

/// What happened to a pair of shapes: one of the TB_EVENT constants.
pub type tbEventKind = u32;
/// The shapes began to touch, or one entered the other, a sensor.
pub const TB_EVENT_BEGIN: tbEventKind = 0;
/// They parted, or one was destroyed. Each begin is followed by exactly one end.
pub const TB_EVENT_END: tbEventKind = 1;
/// They met faster than the settings' bounceThreshold.
pub const TB_EVENT_HIT: tbEventKind = 2;
const KINDS: [EventKind; 3] = [EventKind::Begin, EventKind::End, EventKind::Hit];

/// Two shapes that meet, and where.
#[repr(C)]
pub struct tbPair {
    /// The shapes. In an end event, either may have been destroyed.
    pub shapes: [tbShapeId; 2],
    /// Their bodies, in the same order.
    pub bodies: [tbBodyId; 2],
    /// The shapes' tags.
    pub shape_tags: [u32; 2],
    /// The bodies' tags.
    pub body_tags: [u32; 2],
    /// If the first shape is a tile map: the cell. An end event has none.
    pub cell: tbCell,
    /// Where they touch, in the world. Zero in an end event.
    pub point: tbVec2,
    /// The unit direction from the first shape to the second. Zero in an end event.
    pub normal: tbVec2,
    /// The speed at which they approach, in m/s. Zero in an end event.
    pub speed: f32,
}

/// News about two shapes, of which one is a sensor or has enableEvents.
#[repr(C)]
pub struct tbEvent {
    /// What happened.
    pub kind: tbEventKind,
    /// To which shapes.
    pub pair: tbPair,
    /// The impulse along the normal, in N s. Zero in an end event, and for a sensor.
    pub impulse: f32,
    /// Room for later fields.
    pub reserved: [u32; 4],
}

/// Two shapes that are about to touch, of which one has enableHook. What the hook makes of them
/// holds until they have parted.
#[repr(C)]
pub struct tbApproach {
    /// The shapes.
    pub pair: tbPair,
    /// Their coefficient of friction, which you may change. It is held from 0 to 100.
    pub friction: f32,
    /// Their restitution, which you may change. It is held from 0 to 10.
    pub restitution: f32,
    /// Room for later fields.
    pub reserved: [u32; 4],
}

/// Hears of an event, which is valid only during the call. The world is locked meanwhile.
pub type tbEventFcn = Option<unsafe extern "C" fn(event: *const tbEvent, context: *mut c_void)>;

/// Returns true to have a pair collide, or false to let it pass. The world is locked meanwhile.
pub type tbHookFcn =
    Option<unsafe extern "C" fn(approach: *mut tbApproach, context: *mut c_void) -> bool>;

/// The functions that a step calls. Begin with tbDefaultListener.
#[repr(C)]
pub struct tbListener {
    /// Gets each event as it happens, unless NULL. There is no queue to overflow.
    pub on_event: tbEventFcn,
    /// Judges each pair with a hooked shape that is about to touch, unless NULL.
    pub hook: tbHookFcn,
    /// Is handed to both.
    pub context: *mut c_void,
    /// Leave this alone.
    pub reserved: tbReserved,
}

/// What a tick did, and what it could not do in full.
#[repr(C)]
pub struct tbStepReport {
    /// The sub-steps that the tick was cut into.
    pub substeps: u32,
    /// The dynamic bodies that are awake after it.
    pub awake: u32,
    /// The contacts in the cache after it.
    pub contacts: u32,
    /// The pairs that did not fit in the cache, and were solved more slowly: use a larger buffer.
    pub uncached: u32,
    /// How often there was no room to remember a pair, which holds back its begin event.
    pub untracked: u32,
    /// The impacts that were resolved one by one.
    pub impacts: u32,
    /// How often an impact or a further sweep was left out, to bound the tick's work.
    pub rationed: u32,
    /// The bodies whose speed, spin or damping was held to the supported range.
    pub clamped: u32,
    /// The bodies that are held at the edge of the world, 10 km out.
    pub escaped: u32,
    /// Room for later fields.
    pub reserved: [u32; 4],
}

impl From<StepReport> for tbStepReport {
    fn from(report: StepReport) -> Self {
        Self {
            substeps: report.substeps,
            awake: report.awake,
            contacts: report.contacts,
            uncached: report.uncached,
            untracked: report.untracked,
            impacts: report.impacts,
            rationed: report.rationed,
            clamped: report.clamped,
            escaped: report.escaped,
            reserved: [0; 4],
        }
    }
}

/// An `Event` and an `Approach` name these fields alike.
macro_rules! pair_of {
    ($meeting:expr) => {
        tbPair {
            shapes: $meeting.shapes.map(Into::into),
            bodies: $meeting.bodies.map(Into::into),
            shape_tags: $meeting.shape_tags,
            body_tags: $meeting.body_tags,
            cell: $meeting.cell.into(),
            point: $meeting.point.into(),
            normal: $meeting.normal.into(),
            speed: $meeting.speed,
        }
    };
}

impl tbListener {
    fn tell(&self, event: Event) {
        let Some(on_event) = self.on_event else {
            return;
        };
        let event = tbEvent {
            kind: number_of(event.kind, &KINDS),
            pair: pair_of!(event),
            impulse: event.impulse,
            reserved: [0; 4],
        };
        // SAFETY: C promises a function of this type, which returns.
        unsafe { on_event(&event, self.context) };
    }

    fn ask(&self, approach: &mut Approach) {
        let Some(hook) = self.hook else { return };
        let mut verdict = tbApproach {
            pair: pair_of!(approach),
            friction: approach.friction(),
            restitution: approach.restitution(),
            reserved: [0; 4],
        };
        // SAFETY: C promises a function of this type, which returns.
        if unsafe { hook(&mut verdict, self.context) } {
            // A step cannot fail halfway. Only NaN is still refused, and leaves the old value.
            let _ = approach.set_friction(verdict.friction.clamp(0.0, MAX_FRICTION));
            let _ = approach.set_restitution(verdict.restitution.clamp(0.0, MAX_RESTITUTION));
        } else {
            approach.let_pass();
        }
    }
}

/// A listener that calls nothing.
#[unsafe(no_mangle)]
pub extern "C" fn tbDefaultListener() -> tbListener {
    tbListener {
        on_event: None,
        hook: None,
        context: core::ptr::null_mut(),
        reserved: tbReserved::DEFAULT,
    }
}

/// Advances a world by one tick of `seconds`, normally 1/60. Short memory is never an error.
#[unsafe(no_mangle)]
pub extern "C" fn tbWorld_Step(world: Option<&tbWorld>, seconds: f32) -> tbResult {
    with_world(world, |world| Ok(world.step(seconds).map(drop)?))
}

/// Like tbWorld_Step, with a listener and a report. `report` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn tbWorld_StepWithListener(
    world: Option<&tbWorld>,
    seconds: f32,
    listener: Option<&tbListener>,
    report: Option<&mut MaybeUninit<tbStepReport>>,
) -> tbResult {
    with_world(world, |world| {
        // A copy, since a callback may change the original.
        let listener = tbListener {
            ..*given(listener, "listener")?
        };
        listener.reserved.check("tbDefaultListener")?;
        let tell = |event| listener.tell(event);
        let done = match listener.hook {
            Some(_) => world.step_with_hook(seconds, |approach| listener.ask(approach), tell),
            None => world.step_with_events(seconds, tell),
        };
        offer(report, done?.into());
        Ok(())
    })
}
