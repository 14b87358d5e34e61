//! A run as a looping GIF, written as it goes.

use std::io;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use tumblebox_app::{App, TICKS_PER_SECOND};

use super::picture::{Area, Camera, Patch, palette_bytes};
use super::{Destination, Format};

/// Viewers slow down frames shorter than 1/50 s, so a GIF cannot show every tick.
const TICKS_PER_FRAME: u64 = 2;
/// A frame cannot be empty, so one that changes nothing repaints a pixel.
const ONE_PIXEL: Area = Area {
    columns: 0..1,
    rows: 0..1,
};

pub struct Gif {
    encoder: Encoder<Destination>,
    camera: Camera,
    tick: u64,
    /// The screen as the frames so far leave it.
    shown: Option<Vec<u8>>,
}

impl Gif {
    pub fn new(out: Destination, camera: Camera) -> io::Result<Self> {
        let Area { columns, rows } = camera.magnified(&camera.whole_screen());
        let (width, height) = (columns.len() as u16, rows.len() as u16);
        let mut encoder = Encoder::new(out, width, height, &palette_bytes()).map_err(to_io)?;
        encoder.set_repeat(Repeat::Infinite).map_err(to_io)?;
        Ok(Self {
            encoder,
            camera,
            tick: 0,
            shown: None,
        })
    }

    /// Stores only the rectangle that changed.
    fn write_frame(&mut self, app: &App) -> io::Result<()> {
        let mut screen = self.camera.shoot(app);
        let (mut changed, mut transparent) = (self.camera.whole_screen(), None);
        if let Some(before) = self.shown.replace(screen.clone()) {
            changed = self
                .camera
                .changed_area(&before, &screen)
                .unwrap_or(ONE_PIXEL);
            transparent = blank_out_unchanged(&before, &mut screen);
        }
        let Patch { area, pixels } = self.camera.patch(&screen, &changed);

        // Delays are whole hundredths of a second. Rounding the times, not the delays, keeps pace.
        let hundredths = |tick| tick * 100 / u64::from(TICKS_PER_SECOND);
        let frame = Frame {
            delay: (hundredths(self.tick + TICKS_PER_FRAME) - hundredths(self.tick)) as u16,
            dispose: DisposalMethod::Keep,
            transparent,
            left: area.columns.start as u16,
            top: area.rows.start as u16,
            width: area.columns.len() as u16,
            height: area.rows.len() as u16,
            buffer: pixels.into(),
            ..Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(to_io)
    }

    fn frame_is_due(&self) -> bool {
        self.tick.is_multiple_of(TICKS_PER_FRAME)
    }
}

impl Format for Gif {
    fn start(&mut self, app: &App) -> io::Result<()> {
        self.write_frame(app)
    }

    fn tick(&mut self, app: &App) -> io::Result<()> {
        self.tick += 1;
        if self.frame_is_due() {
            self.write_frame(app)
        } else {
            Ok(())
        }
    }

    fn finish(mut self: Box<Self>, app: &App) -> io::Result<()> {
        // The animation ends on the final state, even if that falls between frames.
        if !self.frame_is_due() {
            self.write_frame(app)?;
        }
        self.encoder.into_inner().map_err(to_io)?.commit()
    }
}

/// Paints what did not change in a colour that `after` does not use, and returns that colour to be
/// made transparent. Long runs of one colour compress far better than the picture would.
fn blank_out_unchanged(before: &[u8], after: &mut [u8]) -> Option<u8> {
    let spare = (0..=u8::MAX).rev().find(|index| !after.contains(index))?;
    for (before, after) in before.iter().zip(after) {
        if before == after {
            *after = spare;
        }
    }
    Some(spare)
}

fn to_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
