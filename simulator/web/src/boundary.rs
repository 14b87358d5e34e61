//! What the module exports. It imports nothing, so it can reach nothing outside its own memory.
//!
//! The page calls [`open_port`] once. For each request it then fills the [`inbox`], and calls
//! [`answer`]. It passes the port back unchanged and is never called in turn, so each `&mut Port`
//! is valid and the only one.
#![expect(unsafe_code, reason = "the page finds these functions by their names")]

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use crate::Desk;

#[global_allocator]
static HEAP: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

/// The page sees this as an exception, and says that the lab has stopped.
#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}

#[derive(Default)]
struct Port {
    desk: Desk,
    inbox: Vec<u8>,
    reply: String,
    /// The address and length of the reply, then of the bytes that go with it.
    outbox: [usize; 4],
}

// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn open_port() -> Box<Port> {
    Box::default()
}

/// Makes room for a request and the file that goes with it.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn inbox(port: &mut Port, length: usize) -> *mut u8 {
    port.inbox.resize(length, 0);
    port.inbox.as_mut_ptr()
}

/// Answers the request at the start of the inbox. What it points to lasts until the next call.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn answer(port: &mut Port, request_length: usize) -> *const usize {
    let (request, file) = port.inbox.split_at(request_length);
    let (reply, bytes) = port.desk.answer(request, file);
    port.reply = reply;
    port.outbox = [
        port.reply.as_ptr().expose_provenance(),
        port.reply.len(),
        bytes.as_ptr().expose_provenance(),
        bytes.len(),
    ];
    port.outbox.as_ptr()
}
