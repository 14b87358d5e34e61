//! The motion sensor and the touch controller, which share an I2C bus.
//!
//! The heartbeat does all the talking, a step each millisecond. The program only ever takes the last
//! reading, so it cannot be held up by a chip that is missing, slow or stuck.

mod cst816;
mod device;
mod qmi8658;

use core::cell::RefCell;
use core::task::Poll;

use critical_section::Mutex;
use embedded_graphics::geometry::{Point, Size};

use cst816::{CST816, Finger};
use device::Device;
use qmi8658::QMI8658;
pub use qmi8658::{Mounting, SensorAxis};

use crate::chip::i2c::{I2c, I2cPins};

/// The chips have the bus by turns, so each is read 125 times a second.
const TURN_MILLIS: u8 = 4;

static SENSORS: Mutex<RefCell<Option<Sensors>>> = Mutex::new(RefCell::new(None));

/// What a board has on its bus.
#[derive(Clone, Copy, Debug)]
pub struct Fitting {
    pub pins: I2cPins,
    pub mounting: Mounting,
    /// The reset pin of the touch controller, if there is one.
    pub touch_reset: Option<u8>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sensor {
    Tilt,
    Touch,
}

impl Sensor {
    pub const ALL: [Self; 2] = [Self::Tilt, Self::Touch];

    pub fn name(self) -> &'static str {
        match self {
            Self::Tilt => "tilt sensor",
            Self::Touch => "touch screen",
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Health {
    NotFitted,
    Silent,
    Answering { address: u8 },
}

struct Sensors {
    bus: I2c,
    /// In the order of [`Sensor::ALL`].
    devices: [Option<Device>; 2],
    turn: Sensor,
    millis_of_turn: u8,
    mounting: Mounting,
    glass: Size,
    /// Each is `None` from when its chip falls silent until it next gives a sample.
    acceleration: Option<[i16; 3]>,
    finger: Option<Finger>,
}

pub fn start(bus: I2c, fitting: Fitting, glass: Size) {
    let touch = |reset| Device::new(&CST816, Some(reset));
    let sensors = Sensors {
        bus,
        devices: [
            Some(Device::new(&QMI8658, None)),
            fitting.touch_reset.map(touch),
        ],
        turn: Sensor::Tilt,
        millis_of_turn: 0,
        mounting: fitting.mounting,
        glass,
        acceleration: None,
        finger: None,
    };
    critical_section::with(|token| SENSORS.replace(token, Some(sensors)));
}

/// Call it every millisecond.
pub fn poll() {
    with(Sensors::poll);
}

/// The last acceleration along the picture's axes, in thousandths of g.
pub fn tilt() -> Option<[i16; 3]> {
    with(|sensors| Some(sensors.mounting.in_picture(sensors.acceleration?)))?
}

/// Where the finger is, as of the oldest landing or lifting not yet read.
pub fn touch() -> Option<Point> {
    with(|sensors| sensors.finger.as_mut()?.read())?
}

pub fn forget_taps() {
    with(|sensors| sensors.finger.as_mut().map(Finger::forget_taps));
}

pub fn health(sensor: Sensor) -> Health {
    let of_fitted = |sensors: &mut Sensors| {
        let address = sensors.devices[sensor as usize].as_ref()?.address();
        let answering = match sensor {
            Sensor::Tilt => sensors.acceleration.is_some(),
            Sensor::Touch => sensors.finger.is_some(),
        };
        Some(match answering {
            true => Health::Answering { address },
            false => Health::Silent,
        })
    };
    with(of_fitted).flatten().unwrap_or(Health::NotFitted)
}

fn with<T>(action: impl FnOnce(&mut Sensors) -> T) -> Option<T> {
    critical_section::with(|token| SENSORS.borrow_ref_mut(token).as_mut().map(action))
}

impl Sensors {
    fn poll(&mut self) {
        if let Poll::Ready(reply) = self.bus.poll() {
            self.deliver(reply.as_deref());
        }
        self.forget_the_silent();
        self.millis_of_turn = self.millis_of_turn.saturating_add(1);
        if self.millis_of_turn >= TURN_MILLIS && self.bus.is_idle() {
            self.begin_next_turn();
        }
    }

    fn deliver(&mut self, reply: Option<&[u8]>) {
        let Some(device) = &mut self.devices[self.turn as usize] else {
            return;
        };
        match self.turn {
            Sensor::Tilt => {
                self.acceleration = device.receive(reply, qmi8658::decode).or(self.acceleration);
            }
            Sensor::Touch => {
                let decode = |sample: &[u8]| cst816::decode(sample, self.glass);
                if let Some(place) = device.receive(reply, decode) {
                    self.finger.get_or_insert_default().follow(place);
                }
            }
        }
    }

    fn forget_the_silent(&mut self) {
        for (sensor, device) in Sensor::ALL.into_iter().zip(&mut self.devices) {
            let Some(device) = device else { continue };
            device.let_a_millisecond_pass();
            match sensor {
                _ if device.is_sampling() => {}
                Sensor::Tilt => self.acceleration = None,
                Sensor::Touch => self.finger = None,
            }
        }
    }

    fn begin_next_turn(&mut self) {
        self.millis_of_turn = 0;
        self.turn = match self.turn {
            Sensor::Tilt => Sensor::Touch,
            Sensor::Touch => Sensor::Tilt,
        };
        if let Some(device) = &self.devices[self.turn as usize]
            && let Some(transfer) = device.next_transfer()
        {
            self.bus.begin(device.address(), transfer);
        }
    }
}
