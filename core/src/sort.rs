//! Sorting in little code and constant stack; `sort_unstable` takes kilobytes of both.

use crate::rolled::Rolled;

/// Shell's sort, with Knuth's gaps. It is quick on items that are nearly in order.
pub(crate) fn sort_by_key<T: Copy, K: PartialOrd>(items: &mut [T], key: impl Fn(&T) -> K) {
    let mut gap = 1;
    while gap < items.len() / 9 {
        gap = 3 * gap + 1;
    }
    while gap > 0 {
        for mut index in (gap..items.len()).rolled() {
            while index >= gap && key(&items[index]) < key(&items[index - gap]) {
                swap(items, index, index - gap);
                index -= gap;
            }
        }
        gap /= 3;
    }
}

/// Exchanges two items, if they are two. `slice::swap` would link `memmove`, which is 1.6 kB.
#[inline(never)]
pub(crate) fn swap<T>(items: &mut [T], first: usize, second: usize) {
    if let Ok([first, second]) = items.get_disjoint_mut([first, second]) {
        core::mem::swap(first, second);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn sorts_every_length() {
        for len in 0..200 {
            let mut items: [u32; 200] = core::array::from_fn(|i| (i as u32 * 7919) % 251);
            let mut expected = items;
            expected[..len].sort_unstable();
            super::sort_by_key(&mut items[..len], |&item| item);
            assert_eq!(items, expected);
        }
    }
}
