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
                items.swap(index, index - gap);
                index -= gap;
            }
        }
        gap /= 3;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn sorts_every_length() {
        for len in (0..200).rolled() {
            let mut items: [u32; 200] = core::array::from_fn(|i| (i as u32 * 7919) % 251);
            let mut expected = items;
            expected[..len].sort_unstable();
            super::sort_by_key(&mut items[..len], |&item| item);
            assert_eq!(items, expected);
        }
    }
}
