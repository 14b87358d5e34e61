//! Loads bytes that no engine wrote, and panics if the world misbehaves.

use tumblebox::{QueryFilter, World};

const ORIGINAL: &[u8] = include_bytes!("../../worlds/format-1.tbx");
/// Words that are at the edge of something, as integers and as floats.
const EXTREMES: [u32; 10] = [
    0,
    1,
    2,
    0xFFFF,
    u32::MAX,
    0x3F80_0000,
    0xBF80_0000,
    0x7F7F_FFFF,
    0x7F80_0000,
    0x4600_0000,
];

/// The bytes with their last four made the CRC-32 of the rest.
pub fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let (rest, sum) = bytes.split_last_chunk_mut::<4>().expect("there are four");
    let shift = |crc: u32, _| (crc >> 1) ^ (0xEDB8_8320 * (crc & 1));
    *sum = (!rest
        .iter()
        .fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift)))
    .to_le_bytes();
    bytes
}

/// Takes any bytes as a list of changes to a saved world, and loads that with its checksum mended.
pub fn forge(edits: &[u8]) {
    let Some((&[room, _], edits)) = edits.split_first_chunk() else {
        return;
    };
    let mut words: Vec<u32> = ORIGINAL
        .as_chunks()
        .0
        .iter()
        .map(|&word| u32::from_le_bytes(word))
        .collect();
    for &[high, low, how, value] in edits.as_chunks().0 {
        let place = usize::from(u16::from_be_bytes([high, low])) % words.len();
        words[place] = match how % 5 {
            0 => EXTREMES[usize::from(value) % EXTREMES.len()],
            1 => words[place] ^ 1 << (value % 32),
            2 => words[place].wrapping_add_signed(i32::from(value % 5) - 2),
            3 => words[(place + usize::from(value)) % words.len()],
            _ => value.into(),
        };
    }

    let mut buffer = vec![0; 3000 + 24 * usize::from(room)];
    let mut world = World::new(&mut buffer);
    let outcome = world
        .load(edits)
        .or_else(|_| world.load(&sealed(bytemuck::cast_slice(&words).to_vec())));
    if outcome.is_err() {
        return assert_eq!(world.memory().used, 0);
    }
    // Tiny sub-steps are left out only because they take long.
    let tick = (4.0 * world.settings().max_substep).min(1.0 / 60.0);
    for _ in 0..4 {
        world
            .step_with_hook(tick, |_| {}, |_| {})
            .expect("a step never fails");
        world.bodies().for_each(|body| _ = body.contacts().count());
        world
            .cast_ray_all((-9.0, 0.2), (30.0, 0.0), QueryFilter::new())
            .expect("it is in range")
            .count();
        world.set_gravity((3.0, -9.0)).expect("it is in range");
    }
    for body in world.bodies().map(|body| body.id()).collect::<Vec<_>>() {
        world.remove_body(body).expect("it is live");
        world.step(tick).expect("a step never fails");
    }
}
