//! All that core 1 does: compare each frame with the last, and send the difference.

use embedded_graphics::geometry::Size;
use embedded_graphics::pixelcolor::{Rgb565, raw::ToBytes};

use super::mirror::Mirror;
use super::panel::Panel;
use super::{FREE_TO_PAINT, Frame, MOST_COLORS, PAINTED};

pub struct Sender {
    panel: Panel,
    width: usize,
    height: usize,
    mirror: Mirror,
    /// The palette that the panel's picture was sent with. There is none at first.
    palette: &'static [Rgb565],
    /// That palette, with each colour's bytes in the order of the wire.
    wire_colors: [u16; MOST_COLORS],
}

impl Sender {
    pub fn new(panel: Panel, size: Size, mirror: Mirror) -> Self {
        let (width, height) = (size.width as usize, size.height as usize);
        Self {
            panel,
            width,
            height,
            mirror,
            palette: &[],
            wire_colors: [0; MOST_COLORS],
        }
    }

    /// Runs from RAM, which leaves the flash cache to the physics on core 0.
    #[allow(
        unsafe_code,
        reason = "start-up copies this section to RAM along with the data"
    )]
    #[unsafe(link_section = ".data.sender")]
    #[inline(never)]
    pub fn run(&mut self) -> ! {
        loop {
            let Frame { pixels, palette } = PAINTED.wait();
            self.mirror.update(pixels);
            FREE_TO_PAINT.put(pixels);
            if !core::ptr::eq(palette, self.palette) {
                self.adopt(palette);
            }
            self.send_changes();
        }
    }

    #[inline(never)]
    fn adopt(&mut self, palette: &'static [Rgb565]) {
        if palette != self.palette {
            self.wire_colors.fill(0);
            for (wire_color, color) in self.wire_colors.iter_mut().zip(palette) {
                *wire_color = u16::from_ne_bytes(color.to_be_bytes());
            }
            self.mirror.flag_all();
        }
        self.palette = palette;
    }

    #[inline(always)]
    fn send_changes(&mut self) {
        for y in 0..self.height {
            let row = y * self.width..(y + 1) * self.width;
            let mut unsent = row.clone();
            while let Some(run) = self.mirror.first_run(unsent.clone()) {
                unsent.start = run.end;
                let x = run.start - row.start;
                let indices = self.mirror.indices(run);
                self.panel.send_run(x, y, indices, &self.wire_colors);
            }
        }
        self.panel.end_frame();
    }
}
