//! Turns a program for the RP2350 into a UF2 file, which the board takes as if it were a USB drive.
//!
//! `picotool uf2 convert` does the same, but few systems have a package of it.

use std::error::Error;
use std::fs;
use std::path::Path;

use elf::ElfBytes;
use elf::abi::{EM_ARM, PT_LOAD};
use elf::endian::LittleEndian;

/// The address of the first byte of flash.
pub const FLASH_START: u32 = 0x1000_0000;

/// The most flash that one chip select can address.
const MOST_FLASH_BYTES: u64 = 16 << 20;

/// What erased flash reads as.
const ERASED: u8 = 0xff;

/// A block carries one page of flash, between a header and a closing magic number.
const PAGE_BYTES: usize = 256;
const BLOCK_BYTES: usize = 512;
const OPENING_MAGIC: [u32; 2] = [0x0a32_4655, 0x9e5d_5157];
const CLOSING_MAGIC: u32 = 0x0ab1_6f30;
const HAS_FAMILY: u32 = 0x2000;

/// Secure Arm code for the RP2350. The board ignores a file of another family.
const FAMILY: u32 = 0xe48b_ff59;

/// Erratum RP2350-E10: with a partition table in flash, the boot ROM of the A2 chip fails a download
/// unless it begins with a block of the "absolute" family. These are the values that picotool gives
/// that block. It is the first of two, and with no second it never completes and restarts the board.
const E10_FIELDS: [u32; 6] = [
    HAS_FAMILY | HAS_EXTENSIONS,
    FLASH_START + MOST_FLASH_BYTES as u32 - PAGE_BYTES as u32,
    PAGE_BYTES as u32,
    0,
    2,
    ABSOLUTE_FAMILY,
];
const E10_FILL: u8 = 0xef;
const ABSOLUTE_FAMILY: u32 = 0xe48b_ff57;
const HAS_EXTENSIONS: u32 = 0x8000;

/// The extension that tells a later boot ROM, which has no need of that block, to ignore it.
const IGNORE_BLOCK: u32 = 0x9957_e304;

/// Reads the program in `elf` and writes it to `uf2`.
///
/// # Errors
///
/// If either file cannot be used. The message names the file and the cause.
pub fn convert(elf: &Path, uf2: &Path) -> Result<(), Box<dyn Error>> {
    let blame = |path: &Path, error: &dyn Error| format!("{}: {error}", path.display());
    let program = fs::read(elf).map_err(|error| blame(elf, &error))?;
    let image = flash_image(&program).map_err(|error| blame(elf, &*error))?;
    Ok(fs::write(uf2, encode(&image)).map_err(|error| blame(uf2, &error))?)
}

/// What an ELF file puts in flash, from [`FLASH_START`] on.
///
/// # Errors
///
/// If it is not an Arm program that loads into the RP2350's flash.
pub fn flash_image(elf: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let file = ElfBytes::<LittleEndian>::minimal_parse(elf)
        .map_err(|error| format!("not an ELF file ({error})"))?;
    if file.ehdr.e_machine != EM_ARM {
        return Err("not an Arm program: build it for thumbv8m.main-none-eabihf".into());
    }
    let mut image = Vec::new();
    let segments = file.segments().into_iter().flatten();
    for segment in segments.filter(|segment| segment.p_type == PT_LOAD && segment.p_filesz > 0) {
        let bytes = file.segment_data(&segment)?;
        let offset = segment.p_paddr.checked_sub(FLASH_START.into());
        let Some(offset) = offset.filter(|&offset| offset < MOST_FLASH_BYTES) else {
            let address = segment.p_paddr;
            return Err(format!("loads at {address:#x}, outside flash: link with -Tlink.x").into());
        };
        let place = offset as usize..offset as usize + bytes.len();
        image.resize(image.len().max(place.end), ERASED);
        image[place].copy_from_slice(bytes);
    }
    if image.is_empty() {
        return Err("puts nothing in flash: link with -Tlink.x".into());
    }
    Ok(image)
}

fn encode(image: &[u8]) -> Vec<u8> {
    let e10_data = [&[E10_FILL; PAGE_BYTES][..], &IGNORE_BLOCK.to_le_bytes()].concat();
    let mut file = block(E10_FIELDS, &e10_data);
    let pages = image.chunks(PAGE_BYTES);
    let (count, size) = (pages.len() as u32, PAGE_BYTES as u32);
    for (number, page) in (0..).zip(pages) {
        let address = FLASH_START + number * size;
        file.extend(block(
            [HAS_FAMILY, address, size, number, count, FAMILY],
            page,
        ));
    }
    file
}

/// `fields` are the flags, the address, the payload's size, the block's number, the count of blocks
/// and the family.
fn block(fields: [u32; 6], data: &[u8]) -> Vec<u8> {
    let header = OPENING_MAGIC.into_iter().chain(fields);
    let mut block: Vec<u8> = header.flat_map(u32::to_le_bytes).collect();
    block.extend(data);
    block.resize(BLOCK_BYTES - size_of_val(&CLOSING_MAGIC), 0);
    block.extend(CLOSING_MAGIC.to_le_bytes());
    block
}
