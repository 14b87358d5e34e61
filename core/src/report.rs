//! What a world tells about itself.

/// What a tick did, and what it could not do in full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct StepReport {
    /// The sub-steps that the tick was cut into.
    pub substeps: u32,
    /// The dynamic bodies that are awake after it.
    pub awake: u32,
    /// The contacts in the cache after it.
    pub contacts: u32,
    /// The most pairs, in any sub-step, that did not fit in the cache. They were still solved,
    /// but more slowly and less accurately: give the world a larger buffer.
    pub uncached: u32,
    /// How often there was no room to remember that a pair touches, or passes through a one-way
    /// platform, or what the hook says of it. Its begin event is held back until there is, and the hook
    /// is not asked.
    pub untracked: u32,
    /// The impacts that were resolved one by one.
    pub impacts: u32,
    /// How often an impact or a further sweep was left out, because the tick had done as many as
    /// its awake bodies allow. Bodies then bounce less and overlap more, but none is lost.
    pub rationed: u32,
    /// The bodies whose speed, spin, damping or springs were held to the supported range.
    pub clamped: u32,
    /// The bodies that are held at [`MAX_DISTANCE`](crate::limits::MAX_DISTANCE).
    pub escaped: u32,
}

/// Mechanical energy by kind, in joules.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Energy {
    /// Of gravity, counted from the origin: -m **g** · **r**.
    pub potential: f32,
    /// ½ m v².
    pub translational: f32,
    /// ½ I ω².
    pub rotational: f32,
    /// ½ s L², in springs to world points.
    pub spring: f32,
}

impl Energy {
    /// The sum of all kinds.
    pub fn total(&self) -> f32 {
        self.potential + self.translational + self.rotational + self.spring
    }
}

/// How a world's buffer is spent, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Memory {
    /// The buffer, less what is lost to alignment.
    pub capacity: usize,
    /// What has to fit: bodies, shapes, joints and the rest.
    pub used: usize,
    /// Cached contacts, which give way to anything else.
    pub cache: usize,
}
