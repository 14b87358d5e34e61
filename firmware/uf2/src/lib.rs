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
    let pages = image.chunks(PAGE_BYTES);
    let count = pages.len() as u32;
    let block = |(number, page): (u32, &[u8])| {
        let address = FLASH_START + number * PAGE_BYTES as u32;
        let fields = [
            HAS_FAMILY,
            address,
            PAGE_BYTES as u32,
            number,
            count,
            FAMILY,
        ];
        let header = OPENING_MAGIC.into_iter().chain(fields);
        let mut block: Vec<u8> = header.flat_map(u32::to_le_bytes).collect();
        block.extend(page);
        block.resize(BLOCK_BYTES - size_of_val(&CLOSING_MAGIC), 0);
        block.extend(CLOSING_MAGIC.to_le_bytes());
        block
    };
    (0..).zip(pages).flat_map(block).collect()
}
