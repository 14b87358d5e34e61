//! The voltages, timings and gamma curves that a panel's maker gives for its glass.
//!
//! Without them an ST7789 still shows a picture, but its dark colours are wrong.

/// The ST7789's commands, by the names of its data sheet.
pub mod command {
    pub const RAMCTRL: u8 = 0xb0;
    pub const PORCTRL: u8 = 0xb2;
    pub const GCTRL: u8 = 0xb7;
    pub const VCOMS: u8 = 0xbb;
    pub const LCMCTRL: u8 = 0xc0;
    pub const VDVVRHEN: u8 = 0xc2;
    pub const VRHS: u8 = 0xc3;
    pub const VDVS: u8 = 0xc4;
    pub const FRCTRL2: u8 = 0xc6;
    pub const PWCTRL1: u8 = 0xd0;
    /// Not in the data sheet.
    pub const UNLISTED_D6: u8 = 0xd6;
    pub const PVGAMCTRL: u8 = 0xe0;
    pub const NVGAMCTRL: u8 = 0xe1;
    pub const GATECTRL: u8 = 0xe4;
}

#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// Whether the glass is refreshed from its last row to its first.
    pub refreshes_upwards: bool,
    /// Commands and their arguments.
    pub commands: &'static [(u8, &'static [u8])],
}

impl Tuning {
    /// For a glass of which nothing is known.
    pub const NONE: Self = Self {
        refreshes_upwards: true,
        commands: &[],
    };
}
