//! Two proportional pixel typefaces, read at compile time from the pictures in `fonts/`.
//!
//! embedded-graphics has monospaced fonts only, which fit a fifth less on a line.

/// The characters that follow `!` to `~` in a sheet.
const BEYOND_ASCII: [char; 13] = [
    '°', '²', '·', 'θ', 'ω', '←', '→', '↑', '↓', '…', 'μ', 'π', 'τ',
];
/// Characters that the sheets lack, each group after the one that stands in for it.
const STAND_INS: &str = "aàáâãäåą cçćč eèéêëęě iìíîï lł nñńň oòóôõöøő rř sśšß uùúûüůű yýÿ zźżž \
                         AÀÁÂÃÄÅ CÇČ EÈÉÊË IÌÍÎÏ NÑ OÒÓÔÕÖØ SŠ UÙÚÛÜ ZŽ '‘’‚ \"“”„«» -−–— x× μµ";
const ASCII_GLYPHS: usize = 94;
const GLYPHS: usize = ASCII_GLYPHS + BEYOND_ASCII.len();
const MAX_ROWS: usize = 11;

static SMALL: Face = Face::read(include_bytes!("fonts/small.txt"), 7, 2);
static REGULAR: Face = Face::read(include_bytes!("fonts/regular.txt"), 9, 3);

/// One character's picture. Bit 0 of a row is its leftmost pixel.
#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub rows: [u16; MAX_ROWS],
    width: u8,
}

struct Face {
    glyphs: [Glyph; GLYPHS],
    space: Glyph,
    cap_height: i32,
}

impl Face {
    /// Reads bands of glyphs, drawn side by side in `#` and `.`, with a blank line between bands.
    const fn read(sheet: &[u8], cap_height: i32, space_width: u8) -> Self {
        let mut space = Glyph {
            rows: [0; MAX_ROWS],
            width: 0,
        };
        let mut glyphs = [space; GLYPHS];
        space.width = space_width;
        let (mut band_start, mut band_end) = (0, 0);
        let (mut glyph, mut row, mut column) = (0, 0, 0);
        let mut at = 0;
        while at < sheet.len() {
            match sheet[at] {
                b'#' | b'.' => {
                    glyphs[glyph].rows[row] |= ((sheet[at] == b'#') as u16) << column;
                    column += 1;
                    glyphs[glyph].width = column;
                    band_end = glyph + 1;
                }
                b' ' => (glyph, column) = (glyph + 1, 0),
                b'\n' if column == 0 => (band_start, glyph, row) = (band_end, band_end, 0),
                b'\n' => (glyph, row, column) = (band_start, row + 1, 0),
                _ => {}
            }
            at += 1;
        }
        assert!(band_end == GLYPHS, "the sheet lacks glyphs");
        Self {
            glyphs,
            space,
            cap_height,
        }
    }
}

/// A typeface at a whole-number scale.
#[derive(Clone, Copy)]
pub struct Font {
    face: &'static Face,
    pub(super) scale: i32,
    pub(super) bold: bool,
}

impl Font {
    pub(super) fn small(scale: i32) -> Self {
        Self {
            face: &SMALL,
            scale,
            bold: false,
        }
    }

    pub(super) fn regular(scale: i32) -> Self {
        Self {
            face: &REGULAR,
            ..Self::small(scale)
        }
    }

    /// Each stroke a pixel wider. Only the regular face has room for that.
    pub(super) fn bold(scale: i32) -> Self {
        Self {
            bold: true,
            ..Self::regular(scale)
        }
    }

    /// The height of a capital letter.
    pub fn cap_height(self) -> i32 {
        self.face.cap_height * self.scale
    }

    /// From one line of text to the next.
    pub fn line_height(self) -> i32 {
        (self.face.cap_height * 3 / 2) * self.scale
    }

    pub fn width(self, text: &str) -> i32 {
        let advances = text.chars().map(|c| self.advance(self.glyph(c)));
        (advances.sum::<i32>() - self.scale).max(0)
    }

    pub(super) fn advance(self, glyph: &Glyph) -> i32 {
        (i32::from(glyph.width) + 1 + i32::from(self.bold)) * self.scale
    }

    /// A character that the face lacks loses its accent, or else comes out as `?`.
    pub(super) fn glyph(self, character: char) -> &'static Glyph {
        let index = match character {
            ' ' => return &self.face.space,
            '!'..='~' => character as usize - '!' as usize,
            _ => match BEYOND_ASCII.iter().position(|&other| other == character) {
                Some(index) => ASCII_GLYPHS + index,
                None => return self.glyph(stand_in(character)),
            },
        };
        &self.face.glyphs[index]
    }
}

fn stand_in(character: char) -> char {
    let group = STAND_INS.split(' ').find(|group| group.contains(character));
    match group.and_then(|group| group.chars().next()) {
        Some(plain) => plain,
        None if character.is_whitespace() => ' ',
        None => '?',
    }
}
