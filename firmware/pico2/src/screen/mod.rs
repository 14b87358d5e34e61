//! The way from a painted frame to the panel.
//!
//! There is one frame to paint, and the cores pass it back and forth:
//!
//! ```text
//! core 0   tick, paint 1 |       tick, paint 2 |       tick, paint 3 |
//! core 1                 | compare, send 1     | compare, send 2     |
//! ```
//!
//! Core 1 holds the frame only while it compares it with its copy of what the panel shows. It sends
//! from that copy, so core 0 is free to paint again long before the wire is.

mod canvas;
mod link;
mod mailbox;
mod memory;
mod mirror;
mod panel;
mod sender;
pub mod tuning;

use embedded_graphics::geometry::Size;
use embedded_graphics::pixelcolor::Rgb565;
use rp235x_hal::multicore::{Multicore, Stack};

pub use canvas::Canvas;
pub use link::Link;
use mailbox::Mailbox;
pub use panel::Panel;
use sender::Sender;

use crate::fault::HANDLER_STACK_BYTES;

/// A pixel is one byte, so that two frames leave most of the RAM to the arena.
const MOST_COLORS: usize = 256;

const SENDER_STACK_BYTES: usize = 4096;
const _: () = assert!(SENDER_STACK_BYTES >= HANDLER_STACK_BYTES);

/// Palette indices, row by row, in words so that they can be compared four at a time.
type Pixels = [u32];

/// A picture on its way to core 1.
struct Frame {
    pixels: &'static mut Pixels,
    palette: &'static [Rgb565],
}

static PAINTED: Mailbox<Frame> = Mailbox::new();
static FREE_TO_PAINT: Mailbox<&'static mut Pixels> = Mailbox::new();

/// Core 0's end of the way to the panel.
pub struct Screen {
    size: Size,
}

impl Screen {
    /// Hands the panel to core 1 for good.
    pub fn start(panel: Panel, size: Size, mut cores: Multicore) -> Self {
        static STACK: Stack<{ SENDER_STACK_BYTES / size_of::<usize>() }> = Stack::new();

        let (frame, mirror) = memory::take(size);
        FREE_TO_PAINT.put(frame);
        let stack = STACK.take().expect("the screen starts once");
        cores.cores()[1]
            .spawn(stack, move || Sender::new(panel, size, mirror).run())
            .expect("core 1 answers");
        Self { size }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Has `paint` paint the next frame, and sends it on its way.
    pub fn draw(&mut self, palette: &'static [Rgb565], paint: impl FnOnce(&mut Canvas)) {
        assert!(
            (1..=MOST_COLORS).contains(&palette.len()),
            "a palette must have 1 to {MOST_COLORS} colours"
        );
        let pixels = FREE_TO_PAINT.wait();
        paint(&mut Canvas::new(
            bytemuck::cast_slice_mut(pixels),
            self.size,
            palette,
        ));
        PAINTED.put(Frame { pixels, palette });
    }
}
